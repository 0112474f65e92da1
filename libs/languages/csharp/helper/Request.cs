namespace Helper;

/// <summary>A project comes after those that it refers to.</summary>
internal sealed record Request(Project[] Projects, bool WantsOutline, bool WantsNames, bool WantsErrors);

/// <summary>
/// <c>References</c> are the indexes of other projects, and <c>Libraries</c> the folders of the framework's assemblies.
/// <c>Generated</c> is the source that the build would write, with the global usings.
/// </summary>
internal sealed record Project(
    string Name,
    string? LanguageVersion,
    string[] Defines,
    string Generated,
    int[] References,
    string[] Libraries,
    InputFile[] Assemblies,
    InputFile[] Files);

/// <summary>A source can be in several projects, and is reported from one at most.</summary>
internal sealed record InputFile(string Name, string Path, bool IsReported);
