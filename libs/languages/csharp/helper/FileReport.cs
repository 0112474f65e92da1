using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Helper;

/// <summary>Goes through the names of one file.</summary>
internal sealed class FileReport(Solution solution, Source source, SemanticModel model)
{
    private readonly Facts _facts = new(source.File.Name);
    private readonly Binder _binder = new(model);
    private readonly Dictionary<string, int> _answers = [];
    private readonly HashSet<(string, int, string?, string)> _mentioned = [];
    private readonly HashSet<(string, string, bool)> _unseen = [];
    private bool _hasUnbound;

    public Facts Read()
    {
        if (source.SyntaxError() is { } problem)
        {
            _facts.Problems.Add([source.LineAt(problem.Location.SourceSpan.Start), problem.GetMessage(CultureInfo.InvariantCulture)]);
            return _facts;
        }
        foreach (SyntaxToken token in source.Tree.GetRoot().DescendantTokens())
        {
            if (token.ContainsDirectives)
            {
                AddDeadNames(token);
            }
            if (token.IsKind(SyntaxKind.IdentifierToken) && token.Parent is SimpleNameSyntax name)
            {
                AddName(name);
            }
            else if (token.IsKind(SyntaxKind.IdentifierToken) && model.GetDeclaredSymbol(token.Parent!) is { } symbol)
            {
                Define(token, symbol);
            }
        }
        if (solution.Request.WantsErrors)
        {
            _facts.Errors.AddRange(model.GetDiagnostics().Where(one => one.Severity == DiagnosticSeverity.Error).Select(one =>
                new object[] { source.ByteAt(one.Location.SourceSpan.Start), one.GetMessage(CultureInfo.InvariantCulture) }));
        }
        return _facts;
    }

    /// <summary>These are keywords where they mean nothing else.</summary>
    private static bool IsKeyword(SimpleNameSyntax name, Meaning meaning) => meaning.Symbols is [var symbol]
        ? (name.IsVar && symbol.Name != "var") || symbol is IDiscardSymbol or IDynamicTypeSymbol or
            IParameterSymbol { IsImplicitlyDeclared: true, Name: "value" or "args" } or INamespaceSymbol { IsGlobalNamespace: true }
        : meaning.Reason is not null && name.Identifier.Text is "var" or "nameof" or "_" or "unmanaged" or "notnull" or "global";

    private void Define(SyntaxToken token, ISymbol symbol)
    {
        SyntaxNode node = token.Parent!;
        bool isProperty = node is ParameterSyntax { Parent.Parent: RecordDeclarationSyntax };
        bool isLocal = Declarations.IsLocal(symbol) && !isProperty;
        if (!isLocal && symbol is not IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.Destructor })
        {
            bool isFree = symbol is INamedTypeSymbol or IMethodSymbol { IsExtensionMethod: true };
            (isFree ? _facts.Free : _facts.Members).Add(token.ValueText);
        }
        if (symbol is INamedTypeSymbol { ContainingType: null })
        {
            _facts.Types.Add(symbol.ContainingNamespace.IsGlobalNamespace ? symbol.Name : $"{symbol.ContainingNamespace}.{symbol.Name}");
        }
        if (solution.Request.WantsNames)
        {
            string? around = Syntax.ContainerOf(node);
            string name = Syntax.OwnName(node) is not null ? around! : around is null ? token.ValueText : $"{around}.{token.ValueText}";
            _facts.Definitions.Add([
                source.LineAt(token.SpanStart), source.ColumnAt(token.SpanStart), token.Text, name,
                isProperty ? "field" : Declarations.KindOf(symbol), isLocal, TargetsOf(Declarations.BasesOf(symbol))]);
        }
    }

    private object[][] TargetsOf(IEnumerable<ISymbol> symbols) =>
    [
        .. from place in symbols.SelectMany(Declarations.PlacesOf).Distinct()
           let file = solution.SourceOf(place)
           where file is not null
           select new object[] { file.File.Name, file.LineAt(place.SourceSpan.Start), file.ColumnAt(place.SourceSpan.Start) },
    ];

    private void AddName(SimpleNameSyntax name)
    {
        SyntaxNode? statement = name.Ancestors().FirstOrDefault(one => one is not NameSyntax);
        if (statement is BaseNamespaceDeclarationSyntax or NameEqualsSyntax { Parent: UsingDirectiveSyntax })
        {
            return;
        }
        Meaning meaning = _binder.Bind(name);
        ISymbol? symbol = meaning.Symbols.Count > 0 ? meaning.Symbols[0] : null;
        if (IsKeyword(name, meaning))
        {
            return;
        }
        // The member of an anonymous type or of a tuple is defined where it is first given a value.
        if (name.Parent is NameEqualsSyntax or NameColonSyntax && symbol is not null &&
            symbol.Locations.Any(one => one.SourceTree == source.Tree && one.SourceSpan.Start == name.SpanStart))
        {
            Define(name.Identifier, symbol);
            return;
        }
        string role = Syntax.RoleOf(name, symbol);
        string? container = Syntax.ContainerOf(name);
        object[][] targets = (symbol is INamespaceSymbol) ? [] : TargetsOf(meaning.Symbols);
        int line = source.LineAt(name.SpanStart);
        foreach (string file in targets.Select(one => (string)one[0]).Where(file => file != _facts.File))
        {
            string provenance = role == "import" ? "module-import" : "reference";
            if (_mentioned.Add((file, line, container, provenance)))
            {
                _facts.Mentions.Add([file, line, container, provenance]);
            }
        }
        if (meaning.Reason is not null)
        {
            AddFailure(name, meaning.Reason, statement, line);
        }
        bool isOwnNamespace = symbol is INamespaceSymbol && symbol.Locations.Any(one => one.IsInSource);
        AddUse(name.Identifier, container, role, targets.Length > 0 ? targets : meaning.Reason ?? (isOwnNamespace ? "namespace" : "external"));
    }

    private void AddFailure(SimpleNameSyntax name, string reason, SyntaxNode? statement, int line)
    {
        if (statement is UsingDirectiveSyntax { NamespaceOrType: var all } && Syntax.Whole(name) == all)
        {
            _facts.Diagnostics.Add(new { kind = "missing-dependency", line, message = $"\"{all}\" is not in this project, in one that it refers to, or in the framework." });
        }
        if (reason == "unbound" && statement is not UsingDirectiveSyntax && !_hasUnbound)
        {
            _hasUnbound = true;
            _facts.Diagnostics.Add(new { kind = "unresolved-name", line, message = $"\"{name.Identifier.Text}\" is not found, and more names may follow." });
        }
        string text = name.Identifier.ValueText;
        if (reason != "dynamic" && !_binder.IsOfMissingType(name))
        {
            string cause = reason == "conditional" ? "ambiguous" : "missing";
            bool isMember = reason != "unbound" && !SyntaxFacts.IsInNamespaceOrTypeContext(name);
            AddUnseen((Syntax.Whole(name).Parent is AttributeSyntax) ? [text, text + "Attribute"] : [text], line, cause, isMember);
        }
    }

    private void AddUnseen(string[] names, int line, string cause, bool isMember)
    {
        _facts.Unseen.AddRange(names.Where(name => _unseen.Add((name, cause, isMember))).Select(name => new object[] { name, line, cause, isMember }));
    }

    /// <summary>The compiler does not parse a branch that is off, but it can split it into tokens.</summary>
    private void AddDeadNames(SyntaxToken next)
    {
        bool isNever = false;
        foreach (SyntaxTrivia trivia in next.LeadingTrivia)
        {
            if (trivia.GetStructure() is BranchingDirectiveTriviaSyntax { IsActive: true } directive)
            {
                isNever = directive is ConditionalDirectiveTriviaSyntax { Condition.RawKind: (int)SyntaxKind.FalseLiteralExpression };
            }
            if (!trivia.IsKind(SyntaxKind.DisabledTextTrivia))
            {
                continue;
            }
            foreach (SyntaxToken token in SyntaxFactory.ParseTokens(trivia.ToString(), initialTokenPosition: trivia.SpanStart))
            {
                if (token.IsKind(SyntaxKind.IdentifierToken) && SyntaxFacts.GetContextualKeywordKind(token.Text) == SyntaxKind.None)
                {
                    AddUse(token, Syntax.ContainerOf(next.Parent), "read", "conditional");
                    AddUnseen(isNever ? [] : [token.ValueText], source.LineAt(token.SpanStart), "dead", true);
                }
            }
        }
    }

    private void AddUse(SyntaxToken token, string? container, string role, object answer)
    {
        if (!solution.Request.WantsNames)
        {
            return;
        }
        string key = answer is object[][] targets ? string.Join('\0', targets.SelectMany(one => one)) : (string)answer;
        if (_answers.TryAdd(key, _answers.Count))
        {
            _facts.Answers.Add(answer is string ? answer : new { targets = answer });
        }
        _facts.Uses.Add([source.LineAt(token.SpanStart), source.ColumnAt(token.SpanStart), token.Text, container, role, _answers[key]]);
    }
}
