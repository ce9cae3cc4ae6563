// The class that Roslyn generates, read by reflection.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

class Program
{
    const BindingFlags Declared = BindingFlags.DeclaredOnly
        | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static IEnumerable<int> Countdown(int from)
    {
        while (from > 0)
        {
            yield return from;
            from--;
        }
    }

    static void Main()
    {
        // ANCHOR: reflect
        Type type = Countdown(3).GetType();

        Console.WriteLine($"class {type.Name}, nested in {type.DeclaringType}");
        Console.WriteLine($"private: {type.IsNestedPrivate}, sealed: {type.IsSealed}");
        List("attributes", type.CustomAttributes.Select(a => Name(a.AttributeType)));
        List("interfaces", type.GetInterfaces().Select(Name));
        List("fields", type.GetFields(Declared).Select(f => f.Name));
        List("methods", type.GetMethods(Declared).Select(m => m.Name));
        // ANCHOR_END: reflect
    }

    // Reflection promises no order, so the names are sorted.
    static void List(string title, IEnumerable<string> names)
    {
        Console.WriteLine($"{title}:");
        foreach (string name in names.Select(Shorten).Order(StringComparer.Ordinal))
            Console.WriteLine($"  {name}");
    }

    static string Name(Type type) => type.IsGenericType
        ? type.Name.Replace("`1", $"<{type.GenericTypeArguments[0]}>")
        : type.Name;

    static string Shorten(string name) => name
        .Replace("System.Int32", "int")
        .Replace("System.Collections.Generic.", "")
        .Replace("System.Collections.", "")
        .Replace("System.", "");
}
