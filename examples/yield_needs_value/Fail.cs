// C# has no yield without a value.
using System.Collections;

Pause();

// ANCHOR: body
static IEnumerator Pause()
{
    yield return;
}
// ANCHOR_END: body
