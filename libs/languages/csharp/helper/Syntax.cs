using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Helper;

/// <summary>What the syntax alone tells of a name.</summary>
internal static class Syntax
{
    /// <summary>The name with what qualifies it, as <c>a.b</c> is for <c>b</c>.</summary>
    public static ExpressionSyntax Whole(SimpleNameSyntax name) => name.Parent switch
    {
        QualifiedNameSyntax parent when parent.Right == name => parent,
        AliasQualifiedNameSyntax parent when parent.Name == name => parent,
        MemberAccessExpressionSyntax parent when parent.Name == name => parent,
        MemberBindingExpressionSyntax parent => parent,
        _ => name,
    };

    /// <summary>The name of a type or of a member that has code, or none.</summary>
    public static string? OwnName(SyntaxNode node) => node switch
    {
        BaseTypeDeclarationSyntax one => one.Identifier.ValueText,
        DelegateDeclarationSyntax one => one.Identifier.ValueText,
        MethodDeclarationSyntax one => one.Identifier.ValueText,
        ConstructorDeclarationSyntax one => one.Identifier.ValueText,
        DestructorDeclarationSyntax one => "~" + one.Identifier.ValueText,
        PropertyDeclarationSyntax one => one.Identifier.ValueText,
        EventDeclarationSyntax one => one.Identifier.ValueText,
        LocalFunctionStatementSyntax one => one.Identifier.ValueText,
        OperatorDeclarationSyntax one => "operator" + one.OperatorToken.Text,
        ConversionOperatorDeclarationSyntax => "operator",
        IndexerDeclarationSyntax => "this",
        _ => null,
    };

    /// <summary>The dotted name of the types and members around a node, with its own if it is one.</summary>
    public static string? ContainerOf(SyntaxNode? node)
    {
        string? name = null;
        for (; node is not null; node = node.Parent)
        {
            if (OwnName(node) is { Length: > 0 } own)
            {
                name = name is null ? own : $"{own}.{name}";
            }
        }
        return name;
    }

    public static string RoleOf(SimpleNameSyntax name, ISymbol? symbol)
    {
        ExpressionSyntax whole = Whole(name);
        return whole.Parent switch
        {
            _ when name.FirstAncestorOrSelf<UsingDirectiveSyntax>() is not null => "import",
            BaseTypeSyntax => "inherit",
            InvocationExpressionSyntax or ObjectCreationExpressionSyntax or AttributeSyntax => "call",
            _ when symbol is ITypeSymbol => "type",
            AssignmentExpressionSyntax parent when parent.Left == whole => "write",
            ArgumentSyntax parent when parent.RefKindKeyword.IsKind(SyntaxKind.OutKeyword) => "write",
            NameEqualsSyntax => "write",
            PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax
                when whole.Parent.ChildTokens().Any(one => one.Text is "++" or "--") => "write",
            _ => "read",
        };
    }

    /// <summary>The call that chooses among the overloads of a name, and its arguments.</summary>
    public static (SyntaxNode? Call, ExpressionSyntax[] Arguments) CallOf(SimpleNameSyntax name)
    {
        SyntaxNode? call = Whole(name).Parent;
        return call switch
        {
            InvocationExpressionSyntax one => (call, [.. one.ArgumentList.Arguments.Select(each => each.Expression)]),
            ObjectCreationExpressionSyntax one => (call, [.. one.ArgumentList?.Arguments.Select(each => each.Expression) ?? []]),
            _ => (null, []),
        };
    }
}
