// Two generators that yield nothing of interest take turns on one thread.
using System;
using System.Collections;

// ANCHOR: all
IEnumerator tea = Job("boil the kettle", "pour the tea");
IEnumerator toast = Job("cut the bread", "butter the toast");
bool busy = true;
while (busy)
{
    busy = tea.MoveNext();
    busy |= toast.MoveNext();
}

static IEnumerator Job(string first, string second)
{
    Console.WriteLine(first);
    yield return null;
    Console.WriteLine(second);
}
// ANCHOR_END: all
