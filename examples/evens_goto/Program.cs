// The loop taken apart into labels and jumps, so that a pull can enter it in the middle.
using System;

var machine = new Evens(3);
while (machine.MoveNext())
{
    Console.WriteLine(machine.Current);
}

class Evens(int limit)
{
    int state;
    int i;

    public int Current { get; private set; }

    // ANCHOR: move_next
    public bool MoveNext()
    {
        switch (state)
        {
            case 0: state = -1; goto Start;
            case 1: state = -1; goto Resume;
            default: return false;
        }
    Start:
        i = 1;
        goto Test;
    Body:
        Current = i * 2;
        state = 1;
        return true;
    Resume:
        i++;
    Test:
        if (i <= limit) goto Body;
        return false;
    }
    // ANCHOR_END: move_next
}
