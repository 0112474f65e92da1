using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Helper;

/// <summary>The symbols that a name means, or else the reason why that is unknown.</summary>
internal readonly record struct Meaning(IReadOnlyList<ISymbol> Symbols, string? Reason = null)
{
    public static Meaning Unknown(string reason) => new([], reason);
}

/// <summary>Asks Roslyn about a name, and refuses an answer that a missing type could have changed.</summary>
internal sealed class Binder(SemanticModel model)
{
    private readonly Dictionary<ITypeSymbol, bool> _lacks = new(SymbolEqualityComparer.Default);

    public Meaning Bind(SimpleNameSyntax name)
    {
        SymbolInfo info = model.GetSymbolInfo(name);
        ISymbol? symbol = info.Symbol is IAliasSymbol alias ? alias.Target : info.Symbol;
        if (info.CandidateReason == CandidateReason.LateBound)
        {
            return Meaning.Unknown("dynamic");
        }
        if (symbol is null or IErrorTypeSymbol)
        {
            return Failed(name, info);
        }
        if (symbol is INamedTypeSymbol type && IsDeclaredTwice(type))
        {
            return Meaning.Unknown("conditional");
        }
        if (MayBeInherited(name, symbol))
        {
            return Meaning.Unknown("base");
        }
        var (call, arguments) = Syntax.CallOf(name);
        if (call is ObjectCreationExpressionSyntax && symbol is INamedTypeSymbol made)
        {
            bool isSure = !IsInDoubt(made.InstanceConstructors, arguments);
            return new(isSure && model.GetSymbolInfo(call).Symbol is { } constructor ? [made, constructor] : [made]);
        }
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor })
        {
            return new([symbol.ContainingType, symbol]);
        }
        bool isOpen = call is not null && symbol is IMethodSymbol && IsInDoubt(model.GetMemberGroup(name), arguments);
        return isOpen ? Choice(model.GetMemberGroup(name)) : new([symbol]);
    }

    /// <summary>Whether a name that is not bound is an alias of a missing type, or a static member of one.</summary>
    public bool IsOfMissingType(SimpleNameSyntax name) =>
        model.GetAliasInfo(name) is not null ||
        (Syntax.Whole(name) is MemberAccessExpressionSyntax { Expression: SimpleNameSyntax owner } && Bind(owner).Reason == "unbound");

    /// <summary>Roslyn joins two classes of one name as if they were partial.</summary>
    private static bool IsDeclaredTwice(INamedTypeSymbol type) =>
        type.Locations.Length > 1 && type.DeclaringSyntaxReferences.Any(one =>
            one.GetSyntax() is MemberDeclarationSyntax member && !member.Modifiers.Any(SyntaxKind.PartialKeyword));

    private static bool Takes(IMethodSymbol method, int count) =>
        count >= method.Parameters.Count(one => !one.IsOptional && !one.IsParams) &&
        (count <= method.Parameters.Length || method.Parameters.Any(one => one.IsParams));

    /// <summary>It does not matter which overload is meant if none is in the fixture.</summary>
    private static Meaning Choice(IReadOnlyList<ISymbol> overloads) =>
        overloads.Any(one => one.Locations.Any(place => place.IsInSource)) ? Meaning.Unknown("callee") : new(overloads);

    private Meaning Failed(SimpleNameSyntax name, SymbolInfo info)
    {
        var candidates = info.CandidateSymbols;
        var (_, arguments) = Syntax.CallOf(name);
        switch (info.CandidateReason)
        {
            case CandidateReason.MemberGroup:
            case CandidateReason.NotCreatable when candidates.Length == 1:
                return new(candidates);
            case CandidateReason.OverloadResolutionFailure when candidates[0] is IMethodSymbol { MethodKind: MethodKind.Constructor }:
                return new([candidates[0].ContainingType]);
            case CandidateReason.OverloadResolutionFailure when !MayBeInherited(name, candidates[0]):
                // A missing type fails a call, though only one method could have been meant.
                IMethodSymbol[] fitting = [.. candidates.OfType<IMethodSymbol>().Where(one => Takes(one, arguments.Length))];
                bool isOnly = fitting is [{ IsExtensionMethod: false } only] && !Lacks(only.ContainingType) &&
                    arguments.Zip(only.Parameters).All(pair => Fits(pair.First, pair.Second));
                return isOnly ? new(fitting) : Meaning.Unknown("callee");
            case CandidateReason.Ambiguous:
                return Meaning.Unknown("conditional");
            default:
                ITypeSymbol? receiver = ReceiverOf(name);
                return Meaning.Unknown(
                    receiver is IDynamicTypeSymbol ? "dynamic"
                    : Syntax.Whole(name) != name && receiver is null or IErrorTypeSymbol ? "receiver"
                    : receiver is not null && Lacks(receiver) && !SyntaxFacts.IsInTypeOnlyContext(name) ? "base"
                    : Syntax.Whole(name) == name ? "unbound" : "member");
        }
    }

    private bool Fits(ExpressionSyntax argument, IParameterSymbol parameter) =>
        parameter.Type is ITypeParameterSymbol or { SpecialType: SpecialType.System_Object } || Lacks(parameter.Type) ||
        (argument is LambdaExpressionSyntax && parameter.Type.TypeKind == TypeKind.Delegate) ||
        (!IsBroken(argument) && model.ClassifyConversion(argument, parameter.Type).IsImplicit);

    /// <summary>The type in which a name is looked for first.</summary>
    private ITypeSymbol? ReceiverOf(SimpleNameSyntax name) => Syntax.Whole(name) switch
    {
        MemberAccessExpressionSyntax access => model.GetTypeInfo(access.Expression).Type,
        QualifiedNameSyntax qualified => model.GetTypeInfo(qualified.Left).Type,
        MemberBindingExpressionSyntax binding =>
            binding.Ancestors().OfType<ConditionalAccessExpressionSyntax>()
                .First(one => one.WhenNotNull.Span.Contains(binding.Span)) is var access ? model.GetTypeInfo(access.Expression).Type : null,
        _ => name.FirstAncestorOrSelf<TypeDeclarationSyntax>() is { } around ? model.GetDeclaredSymbol(around) : null,
    };

    /// <summary>Whether a member of a missing base would come before what Roslyn has found.</summary>
    private bool MayBeInherited(SimpleNameSyntax name, ISymbol symbol)
    {
        if (symbol is IMethodSymbol { ReducedFrom: not null } extension)
        {
            return extension.Locations[0].IsInSource && ReceiverOf(name) is { } receiver && Lacks(receiver, isByBase: true) &&
                !extension.ReceiverType!.Locations.Any(one => one.IsInSource);
        }
        if (Syntax.Whole(name) != name || symbol is not (INamedTypeSymbol or IMethodSymbol or IFieldSymbol or IPropertySymbol) ||
            SyntaxFacts.IsInTypeOnlyContext(name) || ReceiverOf(name) is not { } around || !Lacks(around, isByBase: true))
        {
            return false;
        }
        if (symbol is INamedTypeSymbol)
        {
            // A type that has the member which follows is no accident.
            return name.Parent is MemberAccessExpressionSyntax access && model.GetMemberGroup(access).IsEmpty &&
                model.GetSymbolInfo(access).Symbol is null;
        }
        bool isNearer = name.Parent is NameEqualsSyntax or NameColonSyntax || name.Parent?.Parent is InitializerExpressionSyntax;
        for (ITypeSymbol? type = around; type is not null; type = type.BaseType)
        {
            isNearer |= SymbolEqualityComparer.Default.Equals(type, symbol.ContainingType);
        }
        return !isNearer && symbol.Locations.Any(one => one.IsInSource) && symbol is not IMethodSymbol { MethodKind: MethodKind.LocalFunction };
    }

    private bool IsInDoubt(IEnumerable<ISymbol> overloads, ExpressionSyntax[] arguments)
    {
        IMethodSymbol[] fitting = [.. overloads.OfType<IMethodSymbol>().Where(one => Takes(one, arguments.Length))];
        return fitting.Length > 1 && (fitting.Any(one => one.Parameters.Any(each => Lacks(each.Type))) || arguments.Any(IsBroken));
    }

    private bool IsBroken(ExpressionSyntax argument) =>
        argument is LambdaExpressionSyntax lambda
            ? lambda.ExpressionBody is { } body && IsBroken(body)
            : model.GetTypeInfo(argument).Type is { } type && Lacks(type);

    /// <summary>Whether a type is missing, or is made from one that is.</summary>
    private bool Lacks(ITypeSymbol type, bool isByBase = false)
    {
        if (isByBase)
        {
            // Roslyn takes a missing name that comes first among the bases for a class.
            return type is IErrorTypeSymbol || (type.BaseType is { } parent && Lacks(parent, isByBase)) ||
                (type.TypeKind == TypeKind.Interface && type.AllInterfaces.Any(one => one is IErrorTypeSymbol));
        }
        if (!_lacks.TryGetValue(type, out bool lacks))
        {
            _lacks[type] = false;
            _lacks[type] = lacks = Lacks(type, isByBase: true) || type.AllInterfaces.Any(one => one is IErrorTypeSymbol) || type switch
            {
                IArrayTypeSymbol array => Lacks(array.ElementType),
                INamedTypeSymbol named => named.TypeArguments.Any(one => Lacks(one)),
                _ => false,
            };
        }
        return lacks;
    }
}
