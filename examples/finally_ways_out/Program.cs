// Every way out of two nested try blocks, and the two cases that run no finally.
using System;
using System.Collections.Generic;

enum Exit { End, Break, Return, Fail }

class Program
{
    // ANCHOR: generator
    static IEnumerable<int> Walk(Exit exit)
    {
        try
        {
            for (int n = 1; n <= 2; n++)
            {
                try
                {
                    yield return n;
                    if (exit == Exit.Break) break;
                    if (exit == Exit.Return) yield break;
                    if (exit == Exit.Fail) throw new InvalidOperationException();
                }
                finally { Console.Write($" inner{n}"); }
            }
            yield return 3;
        }
        finally { Console.Write(" outer"); }
        yield return 4;
    }
    // ANCHOR_END: generator

    static void Case(string name, Action caller)
    {
        Console.Write($"{name,-17}");
        try
        {
            caller();
        }
        catch (InvalidOperationException)
        {
            Console.Write(" caught");
        }
        Console.WriteLine();
    }

    static void PullAll(Exit exit)
    {
        foreach (int item in Walk(exit))
            Console.Write($" {item}");
    }

    static IEnumerator<int> Pull(int pulls)
    {
        var machine = Walk(Exit.End).GetEnumerator();
        for (int i = 0; i < pulls && machine.MoveNext(); i++)
            Console.Write($" {machine.Current}");
        Console.Write(" |");
        return machine;
    }

    static void Main()
    {
        Case("body ends", () => PullAll(Exit.End));
        Case("body breaks", () => PullAll(Exit.Break));
        Case("body returns", () => PullAll(Exit.Return));
        Case("body fails", () => PullAll(Exit.Fail));
        Case("caller breaks", () =>
        {
            foreach (int item in Walk(Exit.End))
            {
                Console.Write($" {item}");
                if (item == 2) break;
            }
        });
        Case("caller fails", () =>
        {
            foreach (int item in Walk(Exit.End))
            {
                Console.Write($" {item}");
                if (item == 2) throw new InvalidOperationException();
            }
        });
        for (int pulls = 1; pulls <= 4; pulls++)
            Case($"stopped after {pulls}", () => Pull(pulls).Dispose());
        Case("never started", () => Pull(0).Dispose());
        Case("abandoned", () => Pull(1));
    }
}
