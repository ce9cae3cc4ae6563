// An exception leaves the state at -1, so the machine is finished.
using System;
using System.Collections.Generic;
using System.Reflection;

IEnumerator<string> machine = Breakfast();
for (int pull = 1; pull <= 3; pull++)
{
    string outcome;
    try
    {
        outcome = machine.MoveNext() ? "returned true" : "returned false";
    }
    catch (InvalidOperationException)
    {
        outcome = "failed";
    }
    Console.WriteLine($"[{State(machine),2}] pull {pull} {outcome}");
}

// ANCHOR: body
static IEnumerator<string> Breakfast()
{
    yield return "tea";
    CutTheBread(); // throws
    yield return "toast";
}
// ANCHOR_END: body

static void CutTheBread()
{
    Console.WriteLine("         body: no bread");
    throw new InvalidOperationException("no bread");
}

static object? State(object machine)
{
    var hidden = BindingFlags.Instance | BindingFlags.NonPublic;
    return machine.GetType().GetField("<>1__state", hidden)!.GetValue(machine);
}
