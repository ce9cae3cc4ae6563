// An exception from the body, and exceptions from the finally blocks themselves.
using System;
using System.Collections.Generic;
using System.Reflection;

class Program
{
    static IEnumerator<int> machine = Fragile([]);

    // ANCHOR: generator
    static IEnumerator<int> Fragile(string[] failing)
    {
        try
        {
            try
            {
                yield return 7;
                Step("body", failing);
            }
            finally { Step("inner", failing); }
        }
        finally { Step("outer", failing); }
    }
    // ANCHOR_END: generator

    static void Step(string name, string[] failing)
    {
        Console.WriteLine($"  {name}, state {State(machine)}");
        if (Array.IndexOf(failing, name) >= 0)
            throw new InvalidOperationException(name);
    }

    static void Try(string title, string[] failing, Action action)
    {
        Console.WriteLine(title);
        machine = Fragile(failing);
        machine.MoveNext();
        try
        {
            action();
        }
        catch (InvalidOperationException error)
        {
            Console.WriteLine(
                $"  caught {error.Message}, state {State(machine)}, Current {machine.Current}");
        }
    }

    static void Main()
    {
        Try("pull: the body throws", ["body"], () => machine.MoveNext());
        Try("pull: inner throws", ["inner"], () => machine.MoveNext());
        Try("Dispose: inner and outer throw", ["inner", "outer"], () => machine.Dispose());
    }

    static int State(object machine) => (int)machine.GetType()
        .GetField("<>1__state", BindingFlags.Instance | BindingFlags.NonPublic)!
        .GetValue(machine)!;
}
