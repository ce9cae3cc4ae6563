// What is left of a generator after compiling: a constructor call, and a class with a switch.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

Type machine = Kitchen.Breakfast().GetType();
Console.WriteLine("Breakfast:");
foreach (string instruction in Disassemble(typeof(Kitchen).GetMethod("Breakfast")!))
{
    Console.WriteLine($"  {instruction}");
}

Console.WriteLine($"class {machine.Name}:");
foreach (FieldInfo field in machine.GetFields(Hidden))
{
    Console.WriteLine($"  {field.FieldType.Name} {field.Name}");
}

Console.WriteLine("MoveNext begins:");
foreach (string instruction in Disassemble(machine.GetMethod("MoveNext", Hidden)!).Take(7))
{
    Console.WriteLine($"  {instruction}");
}

// Decodes only the kinds of instruction that this example prints.
static IEnumerable<string> Disassemble(MethodInfo method)
{
    var codes = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!)
        .ToDictionary(code => code.Value);
    var il = new System.IO.BinaryReader(
        new System.IO.MemoryStream(method.GetMethodBody()!.GetILAsByteArray()!));
    while (il.BaseStream.Position < il.BaseStream.Length)
    {
        OpCode code = codes[il.ReadByte()];
        switch (code.OperandType)
        {
            case OperandType.InlineNone:
                yield return $"{code}";
                break;
            case OperandType.InlineField:
                yield return $"{code} {method.Module.ResolveField(il.ReadInt32())!.Name}";
                break;
            case OperandType.InlineMethod:
                MethodBase target = method.Module.ResolveMethod(il.ReadInt32())!;
                yield return $"{code} {target.DeclaringType!.Name}";
                break;
            case OperandType.InlineSwitch:
                int targets = il.ReadInt32();
                il.ReadBytes(targets * sizeof(int));
                yield return $"{code} ({targets} targets)";
                break;
            default:
                throw new NotSupportedException($"cannot decode {code}");
        }
    }
}

static class Kitchen
{
    public static IEnumerator<string> Breakfast()
    {
        Console.WriteLine("  boil the kettle");
        yield return "tea";
        Console.WriteLine("  cut the bread");
        yield return "toast";
        Console.WriteLine("  wash up");
    }
}
