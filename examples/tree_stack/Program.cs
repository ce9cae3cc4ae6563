// A tree walk in one machine, with a stack of the nodes still to visit.
using System;
using System.Collections.Generic;

// ANCHOR: walk
static IEnumerable<string> Walk(Node root)
{
    var stack = new Stack<Node>([root]);
    while (stack.TryPop(out Node? node))
    {
        yield return node.Name;
        for (int i = node.Children.Length - 1; i >= 0; i--)
            stack.Push(node.Children[i]);
    }
}
// ANCHOR_END: walk

var root = new Node("book",
    new Node("src", new Node("one.md"), new Node("two.md")),
    new Node("theme", new Node("site.css")));

foreach (string name in Walk(root))
    Console.WriteLine(name);

sealed record Node(string Name, params Node[] Children);
