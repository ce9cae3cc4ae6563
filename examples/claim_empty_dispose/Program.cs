// Dispose stops a machine even when the generator has no finally.
using System;
using System.Collections.Generic;
using System.Reflection;

class Program
{
    // ANCHOR: program
    static IEnumerator<int> Two()
    {
        yield return 1;
        yield return 2;
    }

    static void Main()
    {
        var machine = Two();
        Console.WriteLine($"pull: {machine.MoveNext()}, state {State(machine)}");
        machine.Dispose();
        Console.WriteLine($"disposed, state {State(machine)}");
        Console.WriteLine($"pull: {machine.MoveNext()}, state {State(machine)}");
    }
    // ANCHOR_END: program

    static int State(object machine) => (int)machine.GetType()
        .GetField("<>1__state", BindingFlags.Instance | BindingFlags.NonPublic)!
        .GetValue(machine)!;
}
