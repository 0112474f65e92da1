using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Threading.Tasks;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Helper;

/// <summary>The compilations of a fixture's projects. Nothing is emitted, and no generator or analyzer is loaded.</summary>
internal sealed class Solution(Request request)
{
    // Roslyn keeps what it has read of these, which serves the next fixture.
    private static readonly ConcurrentDictionary<string, MetadataReference[]> Libraries = new();

    private readonly Dictionary<SyntaxTree, Source> _sources = [];
    private readonly List<CSharpCompilation> _compilations = [];

    public Request Request => request;

    public Source? SourceOf(Location location) => location.SourceTree is { } tree ? _sources.GetValueOrDefault(tree) : null;

    public void Report()
    {
        InputFile? broken = request.Projects.SelectMany(one => one.Assemblies).Distinct().FirstOrDefault(one => !IsAssembly(one));
        if (broken is not null)
        {
            Program.Print(new { refusal = $"{broken.Name} is among the \"assemblies\", and is not an assembly of .NET." });
            return;
        }
        foreach (Project project in request.Projects)
        {
            Source[] sources = [.. project.Files.AsParallel().AsOrdered().Select(file => new Source(file, project))];
            foreach (Source source in sources)
            {
                _sources[source.Tree] = source;
            }
            CSharpCompilation compilation = Compile(project, sources);
            _compilations.Add(compilation);
            Parallel.ForEach(
                Partitioner.Create(sources.Where(one => one.File.IsReported), EnumerablePartitionerOptions.NoBuffering),
                new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount },
                source => Program.Print(new FileReport(this, source, compilation.GetSemanticModel(source.Tree)).Read()));
        }
    }

    private static bool IsAssembly(InputFile file)
    {
        using var reader = new PEReader(File.OpenRead(file.Path));
        try
        {
            return reader.HasMetadata && reader.GetMetadataReader().IsAssembly;
        }
        catch (BadImageFormatException)
        {
            return false;
        }
    }

    private static MetadataReference[] ReadLibrary(string folder) =>
        [.. Directory.GetFiles(folder, "*.dll").Order(StringComparer.Ordinal).Select(path => MetadataReference.CreateFromFile(path))];

    /// <summary>A project sees the internals of another only if it has the key that the other one names.</summary>
    private static AssemblyIdentity? FriendNamed(string name, CSharpCompilation other) =>
        other.Assembly.GetAttributes()
            .Where(one => one.AttributeClass?.Name == "InternalsVisibleToAttribute" && one.ConstructorArguments.Length == 1)
            .Select(one => AssemblyIdentity.TryParseDisplayName($"{one.ConstructorArguments[0].Value}", out var friend) ? friend : null)
            .FirstOrDefault(friend => friend?.Name == name && friend.HasPublicKey);

    private CSharpCompilation Compile(Project project, Source[] sources)
    {
        CSharpCompilation[] others = [.. project.References.Select(index => _compilations[index])];
        bool isProgram = sources.Any(one => one.Tree.GetCompilationUnitRoot().Members.Any(member => member is GlobalStatementSyntax));
        var options = new CSharpCompilationOptions(
            isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
            allowUnsafe: true,
            warningLevel: 0,
            assemblyIdentityComparer: DesktopAssemblyIdentityComparer.Default);
        if (others.Select(other => FriendNamed(project.Name, other)).FirstOrDefault(one => one is not null) is { } friend)
        {
            options = options.WithCryptoPublicKey(friend.PublicKey).WithDelaySign(true);
        }
        return CSharpCompilation.Create(
            project.Name,
            [.. sources.Select(one => one.Tree), CSharpSyntaxTree.ParseText(project.Generated, Source.OptionsOf(project))],
            [
                .. project.Libraries.SelectMany(folder => Libraries.GetOrAdd(folder, ReadLibrary)),
                .. project.Assemblies.Select(one => MetadataReference.CreateFromFile(one.Path)),
                .. others.Select(other => other.ToMetadataReference()),
            ],
            options);
    }
}
