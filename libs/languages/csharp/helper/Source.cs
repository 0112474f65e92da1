using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.Unicode;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace Helper;

/// <summary>A parsed file, and its places as the oracle counts them.</summary>
internal sealed class Source
{
    private readonly string _text;
    private readonly Encoding _encoding;
    private readonly int _markLength;
    private readonly bool _hasPairs;

    // Roslyn ends a line at some other signs too, and editors do not.
    private readonly List<int> _lineStarts = [0];

    public Source(InputFile file, Project project)
    {
        File = file;
        byte[] bytes = System.IO.File.ReadAllBytes(file.Path);
        // As in the compiler, a file that has no mark and is not UTF-8 has one byte for each character.
        Encoding unmarked = Utf8.IsValid(bytes) ? Encoding.UTF8 : Encoding.Latin1;
        using var reader = new StreamReader(new MemoryStream(bytes), unmarked);
        _text = reader.ReadToEnd();
        _encoding = reader.CurrentEncoding;
        _markLength = bytes.AsSpan().StartsWith(_encoding.Preamble) ? _encoding.Preamble.Length : 0;
        IsExact = _markLength + _encoding.GetByteCount(_text) == bytes.Length;
        _hasPairs = _text.AsSpan().ContainsAnyInRange('\uDC00', '\uDFFF');
        for (int at = 0; at < _text.Length; at++)
        {
            if (_text[at] == '\n' || (_text[at] == '\r' && (at + 1 == _text.Length || _text[at + 1] != '\n')))
            {
                _lineStarts.Add(at + 1);
            }
        }
        Tree = CSharpSyntaxTree.ParseText(SourceText.From(_text), OptionsOf(project), file.Name);
    }

    public InputFile File { get; }

    public SyntaxTree Tree { get; }

    /// <summary>Whether no byte was lost in decoding, so that <see cref="ByteAt"/> is right.</summary>
    public bool IsExact { get; }

    public static CSharpParseOptions OptionsOf(Project project)
    {
        bool isKnown = LanguageVersionFacts.TryParse(project.LanguageVersion, out LanguageVersion version);
        return new(isKnown ? version : LanguageVersion.Latest, DocumentationMode.None, preprocessorSymbols: project.Defines);
    }

    public int LineAt(int position)
    {
        int found = _lineStarts.BinarySearch(position);
        return found >= 0 ? found + 1 : ~found;
    }

    public int ColumnAt(int position)
    {
        int start = _lineStarts[LineAt(position) - 1];
        return 1 + position - start - (_hasPairs ? _text[start..position].Count(char.IsLowSurrogate) : 0);
    }

    public int ByteAt(int position) => _markLength + _encoding.GetByteCount(_text.AsSpan(0, position));

    /// <summary><c>#error</c> says that the file is for other symbols, and is sound syntax.</summary>
    public Diagnostic? SyntaxError() =>
        Tree.GetDiagnostics().FirstOrDefault(one => one.Severity == DiagnosticSeverity.Error && one.Id != "CS1029");
}
