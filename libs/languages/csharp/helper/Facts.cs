using System.Collections.Generic;

namespace Helper;

/// <summary>What is said of one file. The bridge's <c>FileFacts</c> and <c>NamedFacts</c> describe the rows.</summary>
internal sealed record Facts(string File)
{
    public List<object[]> Problems { get; } = [];

    public List<object?[]> Mentions { get; } = [];

    public List<object> Diagnostics { get; } = [];

    public List<object[]> Errors { get; } = [];

    public List<object[]> Definitions { get; } = [];

    public List<object> Answers { get; } = [];

    public List<object?[]> Uses { get; } = [];

    public SortedSet<string> Free { get; } = new(System.StringComparer.Ordinal);

    public SortedSet<string> Members { get; } = new(System.StringComparer.Ordinal);

    public List<object[]> Unseen { get; } = [];

    /// <summary>The full names of its outermost types.</summary>
    public List<string> Types { get; } = [];
}
