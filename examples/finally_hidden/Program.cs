// Which statements give a machine a finally method, and what Dispose lets go of.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

class Program
{
    const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;

    // ANCHOR: generators
    static IEnumerator<int> Using()
    {
        using var reader = new StringReader("text");
        yield return reader.Read();
    }

    static IEnumerator<int> Lock(object gate)
    {
        lock (gate) yield return 1;
    }

    static IEnumerator<int> ForeachEnumerable(IEnumerable<int> source)
    {
        foreach (int item in source) yield return item;
    }

    static IEnumerator<int> ForeachArray(int[] source)
    {
        foreach (int item in source) yield return item;
    }

    static IEnumerator<int> EmptyFinally()
    {
        try { yield return 1; } finally { }
    }
    // ANCHOR_END: generators

    static void Show(string name, object machine)
    {
        var methods = machine.GetType().GetMethods(Private).Select(method => method.Name);
        string found = methods.SingleOrDefault(method => method.Contains("Finally"), "none");
        Console.WriteLine($"{name,-17}  {found}");
    }

    static void ShowReader(string when, object machine)
    {
        var field = machine.GetType().GetFields(Private).Single(f => f.Name.Contains("reader"));
        Console.WriteLine($"{when,-17}  {field.Name} = {field.GetValue(machine) ?? "null"}");
    }

    static void Main()
    {
        Show(nameof(Using), Using());
        Show(nameof(Lock), Lock(new object()));
        Show(nameof(ForeachEnumerable), ForeachEnumerable([1]));
        Show(nameof(ForeachArray), ForeachArray([1]));
        Show(nameof(EmptyFinally), EmptyFinally());

        var machine = Using();
        machine.MoveNext();
        ShowReader("Using, suspended", machine);
        machine.Dispose();
        ShowReader("Using, disposed", machine);
    }
}
