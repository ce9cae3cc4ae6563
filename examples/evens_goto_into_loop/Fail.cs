// C# source cannot jump into a loop, which is what resuming has to do.
using System;

Console.WriteLine(new Evens(3).MoveNext());

class Evens(int limit)
{
    int state;
    int i;

    public int Current { get; private set; }

    // ANCHOR: move_next
    public bool MoveNext()
    {
        if (state == -1) return false;
        if (state == 1) goto Resume;
        for (i = 1; i <= limit; i++)
        {
            Current = i * 2;
            state = 1;
            return true;
        Resume:
            state = -1;
        }
        state = -1;
        return false;
    }
    // ANCHOR_END: move_next
}
