// The two copies of a parameter, watched through one pass and into the next.
using System;
using System.Collections.Generic;
using System.Reflection;

class Program
{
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
        Console.WriteLine("                 state  argument  from  Current");
        // ANCHOR: caller
        var countdown = Countdown(2);
        Show("Countdown(2)", countdown);
        Show("pull too soon", countdown, ((IEnumerator<int>)countdown).MoveNext());

        var pass = countdown.GetEnumerator();
        Show("GetEnumerator", countdown);
        for (int i = 0; i < 3; i++)
            Show("pull", countdown, pass.MoveNext());
        pass.Dispose();
        Show("Dispose", countdown);

        pass = countdown.GetEnumerator();
        Show("GetEnumerator", countdown);
        Show("pull", countdown, pass.MoveNext());
        // ANCHOR_END: caller
    }

    static void Show(string step, object machine, bool? result = null)
    {
        if (result is bool found)
            step += found ? ": yes" : ": no";
        Console.WriteLine($"{step,-17}{Field(machine, "<>1__state"),5}"
            + $"{Field(machine, "<>3__from"),10}{Field(machine, "from"),6}"
            + $"{((IEnumerator<int>)machine).Current,9}");
    }

    static object Field(object machine, string name) => machine.GetType()
        .GetField(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)!
        .GetValue(machine)!;
}
