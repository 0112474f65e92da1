using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Helper;

/// <summary>A symbol, in the oracle's terms.</summary>
internal static class Declarations
{
    public static string KindOf(ISymbol symbol) => symbol switch
    {
        INamedTypeSymbol { TypeKind: TypeKind.Delegate } or ITypeParameterSymbol => "type",
        INamedTypeSymbol => "class",
        IMethodSymbol { MethodKind: MethodKind.LocalFunction } => "function",
        IMethodSymbol => "method",
        IFieldSymbol or IPropertySymbol or IEventSymbol => "field",
        IParameterSymbol => "parameter",
        _ => "variable",
    };

    public static bool IsLocal(ISymbol symbol) =>
        KindOf(symbol) is "variable" or "parameter" or "function" || symbol is ITypeParameterSymbol ||
        symbol.ContainingType is { IsAnonymousType: true } or { IsTupleType: true };

    /// <summary>Where it is written, with each part of what is partial.</summary>
    public static IEnumerable<Location> PlacesOf(ISymbol symbol)
    {
        ISymbol declared = symbol switch
        {
            IMethodSymbol { ReducedFrom: { } whole } => whole.OriginalDefinition,
            IFieldSymbol { ContainingType.IsTupleType: true } => symbol,
            _ => symbol.OriginalDefinition,
        };
        ISymbol? other = declared is IMethodSymbol method ? method.PartialImplementationPart ?? method.PartialDefinitionPart : null;
        return declared.Locations.Concat(other?.Locations ?? []).Where(one => one.IsInSource);
    }

    /// <summary>The members that it overrides or implements.</summary>
    public static IEnumerable<ISymbol> BasesOf(ISymbol symbol)
    {
        if (symbol is not (IMethodSymbol or IPropertySymbol or IEventSymbol) || symbol.ContainingType is not { } owner)
        {
            return [];
        }
        ISymbol? overridden = (symbol as IMethodSymbol)?.OverriddenMethod as ISymbol ??
            (symbol as IPropertySymbol)?.OverriddenProperty as ISymbol ?? (symbol as IEventSymbol)?.OverriddenEvent;
        IEnumerable<ISymbol> implemented = owner.AllInterfaces
            .Where(one => one.Locations.Any(place => place.IsInSource))
            .SelectMany(one => one.GetMembers(symbol.Name[(symbol.Name.LastIndexOf('.') + 1)..]))
            .Where(one => SymbolEqualityComparer.Default.Equals(owner.FindImplementationForInterfaceMember(one), symbol));
        return overridden is null ? implemented : implemented.Prepend(overridden);
    }
}
