using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

// Prints each use of a method in an assembly's own code. A line has the file of the use, the method's
// dotted name, and the file and line where its code starts, if it has any.
using var image = new PEReader(File.OpenRead(args[0]));
using var symbols = MetadataReaderProvider.FromPortablePdbStream(File.OpenRead(Path.ChangeExtension(args[0], "pdb")));
MetadataReader metadata = image.GetMetadataReader();
MetadataReader debug = symbols.GetMetadataReader();
var codes = typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value);
// The code of an iterator or of an async method is in a class that the compiler makes.
var machines = metadata.MethodDefinitions
    .Where(one => !debug.GetMethodDebugInformation(one).GetStateMachineKickoffMethod().IsNil)
    .ToDictionary(one => debug.GetMethodDebugInformation(one).GetStateMachineKickoffMethod());

foreach (MethodDefinitionHandle caller in metadata.MethodDefinitions)
{
    int address = metadata.GetMethodDefinition(caller).RelativeVirtualAddress;
    SequencePoint[] points = [.. debug.GetMethodDebugInformation(caller).GetSequencePoints()];
    for (BlobReader il = address == 0 ? default : image.GetMethodBody(address).GetILReader(); il.RemainingBytes > 0;)
    {
        SequencePoint point = points.LastOrDefault(one => one.Offset <= il.Offset && !one.IsHidden);
        byte first = il.ReadByte();
        OperandType operand = codes[first == 0xFE ? (short)(0xFE00 | il.ReadByte()) : first].OperandType;
        if (operand != OperandType.InlineMethod)
        {
            int size = operand == OperandType.InlineSwitch ? 4 * il.ReadInt32() : SizeOf(operand);
            il.Offset += size;
        }
        else if (Declared(MetadataTokens.EntityHandle(il.ReadInt32())) is { IsNil: false } callee && !point.Document.IsNil)
        {
            Print(point, callee);
        }
    }
}

static int SizeOf(OperandType operand) => operand switch
{
    OperandType.InlineNone => 0,
    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
    OperandType.InlineVar => 2,
    OperandType.InlineI8 or OperandType.InlineR => 8,
    _ => 4,
};

// The method of this assembly that a token means, through the instances of generics.
MethodDefinitionHandle Declared(EntityHandle handle)
{
    if (handle.Kind != HandleKind.MemberReference)
    {
        return handle.Kind == HandleKind.MethodDefinition
            ? (MethodDefinitionHandle)handle
            : Declared(metadata.GetMethodSpecification((MethodSpecificationHandle)handle).Method);
    }
    MemberReference member = metadata.GetMemberReference((MemberReferenceHandle)handle);
    if (member.Parent.Kind != HandleKind.TypeSpecification)
    {
        return default;
    }
    BlobReader type = metadata.GetBlobReader(metadata.GetTypeSpecification((TypeSpecificationHandle)member.Parent).Signature);
    bool isGeneric = type.ReadSignatureTypeCode() == SignatureTypeCode.GenericTypeInstance;
    return isGeneric && type.ReadByte() > 0 && type.ReadTypeHandle() is { Kind: HandleKind.TypeDefinition } owner
        ? metadata.GetTypeDefinition((TypeDefinitionHandle)owner).GetMethods().FirstOrDefault(one =>
            metadata.GetMethodDefinition(one) is var method && method.Name == member.Name && method.Signature == member.Signature)
        : default;
}

void Print(SequencePoint use, MethodDefinitionHandle callee)
{
    MethodDefinition method = metadata.GetMethodDefinition(callee);
    string name = metadata.GetString(method.Name);
    for (TypeDefinitionHandle type = method.GetDeclaringType(); !type.IsNil; type = metadata.GetTypeDefinition(type).GetDeclaringType())
    {
        name = $"{metadata.GetString(metadata.GetTypeDefinition(type).Name).Split('`')[0]}.{name}";
    }
    // Accessors, constructors and what the compiler has made are not written by those names.
    if (!method.Attributes.HasFlag(MethodAttributes.SpecialName) && !name.Contains('<', StringComparison.Ordinal))
    {
        SequencePoint start = debug.GetMethodDebugInformation(machines.TryGetValue(callee, out var machine) ? machine : callee)
            .GetSequencePoints().FirstOrDefault(one => !one.IsHidden);
        Console.WriteLine($"{FileOf(use)}\t{name}\t{FileOf(start)}\t{start.StartLine}");
    }
}

string FileOf(SequencePoint point) => point.Document.IsNil ? "" : debug.GetString(debug.GetDocument(point.Document).Name);
