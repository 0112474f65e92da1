using System;
using System.IO;
using System.Runtime.Loader;
using System.Text;
using System.Text.Json;

namespace Helper;

/// <summary>Answers each request on standard input with lines of JSON, and then with "done".</summary>
internal static class Program
{
    private static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web);
    private static readonly Stream Output = Console.OpenStandardOutput();

    public static void Print(object value)
    {
        byte[] line = [.. JsonSerializer.SerializeToUtf8Bytes(value, Json), (byte)'\n'];
        lock (Json)
        {
            Output.Write(line);
        }
    }

    /// <summary>The one argument is the folder of the SDK that has Roslyn's assemblies.</summary>
    private static void Main(string[] args)
    {
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Combine(args[0], name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        while (input.ReadLine() is string line)
        {
            Answer(JsonSerializer.Deserialize<Request>(line, Json)!);
            Print("done");
        }
    }

    private static void Answer(Request request)
    {
        if (request.WantsOutline)
        {
            Print(Outline.Of(new Source(request.Projects[0].Files[0], request.Projects[0])));
        }
        else
        {
            new Solution(request).Report();
        }
    }
}
