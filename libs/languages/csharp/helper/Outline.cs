using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Helper;

/// <summary>What the shrinker cuts a file by. The bridge's <c>FlatOutline</c> describes it.</summary>
internal static class Outline
{
    // It ends a method whatever that returns, and names nothing.
    private const string StandIn = "throw null;";

    public static object Of(Source source)
    {
        SyntaxNode root = source.Tree.GetRoot();
        return new
        {
            definitions = root.DescendantNodes().SelectMany(node => DefinitionsOf(source, node)),
            spans = root.DescendantNodes().Where(node => source.IsExact && IsStatement(node)).Select(node => SpanOf(source, node)),
            shape = string.Join(' ', root.DescendantTokens().Select(token => token.RawKind)),
        };
    }

    private static bool IsStatement(SyntaxNode node) =>
        node is MemberDeclarationSyntax or UsingDirectiveSyntax or SwitchSectionSyntax or AttributeListSyntax or
            StatementSyntax { Parent: BlockSyntax or SwitchSectionSyntax };

    private static Dictionary<string, object> SpanOf(Source source, SyntaxNode node)
    {
        SyntaxToken next = node.GetLastToken().GetNextToken();
        int end = node is EnumMemberDeclarationSyntax && next.Text == "," ? next.Span.End : node.Span.End;
        Dictionary<string, object> span = new() { ["start"] = source.ByteAt(node.SpanStart), ["end"] = source.ByteAt(end) };
        if (node is ReturnStatementSyntax)
        {
            span["standIn"] = StandIn;
        }
        return span;
    }

    private static IEnumerable<object> DefinitionsOf(Source source, SyntaxNode node)
    {
        bool isField = node is VariableDeclaratorSyntax { Parent.Parent: FieldDeclarationSyntax };
        if (isField || Syntax.OwnName(node) is { Length: > 0 })
        {
            yield return new
            {
                name = Syntax.ContainerOf(node) + (isField ? "." + node.GetFirstToken().ValueText : ""),
                kind = isField ? "variable" : node is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax ? "class" : "function",
                line = source.LineAt(node.SpanStart),
                endLine = source.LineAt(node.Span.End),
            };
        }
    }
}
