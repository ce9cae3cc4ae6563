// Nested try blocks, disposed after every possible number of pulls.
using System;
using System.Collections.Generic;
using System.Reflection;

class Program
{
    static IEnumerator<int> machine = Nested();

    // ANCHOR: generator
    static IEnumerator<int> Nested()
    {
        try
        {
            yield return 1;
            try
            {
                Say("body");
                yield return 2;
            }
            finally { Say("inner"); }
            yield return 3;
        }
        finally { Say("outer"); }
    }
    // ANCHOR_END: generator

    static void Main()
    {
        for (int pulls = 0; pulls <= 4; pulls++)
        {
            machine = Nested();
            Console.Write($"pulls {pulls}:");
            for (int i = 0; i < pulls; i++)
                machine.MoveNext();
            Say("DISPOSE");
            machine.Dispose();
            machine.Dispose();
            Say(machine.MoveNext() ? "item" : "ended");
            Console.WriteLine();
        }
    }

    static void Say(string what) => Console.Write($" {what}({State(machine)})");

    static int State(object machine) => (int)machine.GetType()
        .GetField("<>1__state", BindingFlags.Instance | BindingFlags.NonPublic)!
        .GetValue(machine)!;
}
