// examples/Sorting.dm, with loops, and with the built-in multisets in place of counting.
predicate SortedBelow(a: array<int>, n: nat) requires n <= a.Length reads a {
  forall i, j :: 0 <= i < j < n ==> a[i] <= a[j]
}

method Sort(a: array<int>) modifies a
  ensures multiset(a[..]) == old(multiset(a[..])) && SortedBelow(a, a.Length)
{
  var last := 0;
  while last < a.Length
    invariant 0 <= last <= a.Length && multiset(a[..]) == old(multiset(a[..])) && SortedBelow(a, last)
  {
    var k := last;
    while k > 0 && a[k - 1] > a[k]
      invariant 0 <= k <= last && multiset(a[..]) == old(multiset(a[..]))
      invariant forall i, j :: 0 <= i < j <= last && j != k ==> a[i] <= a[j]
    {
      a[k - 1], a[k] := a[k], a[k - 1];
      k := k - 1;
    }
    last := last + 1;
  }
}

method LowerBound(a: array<int>, key: int) returns (k: nat) requires SortedBelow(a, a.Length)
  ensures k <= a.Length && forall i :: 0 <= i < a.Length ==> (a[i] < key <==> i < k)
{
  var hi := a.Length;
  k := 0;
  while k < hi
    invariant k <= hi <= a.Length
    invariant forall i :: 0 <= i < k ==> a[i] < key
    invariant forall i :: hi <= i < a.Length ==> a[i] >= key
  {
    var mid := (k + hi) / 2;
    if a[mid] < key { k := mid + 1; } else { hi := mid; }
  }
}

method Contains(a: array<int>, key: int) returns (found: bool) requires SortedBelow(a, a.Length)
  ensures found <==> exists i :: 0 <= i < a.Length && a[i] == key
{
  var k := LowerBound(a, key);
  found := k < a.Length && a[k] == key;
}
