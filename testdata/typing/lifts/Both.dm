// Lifts that are fine apart may not make a cycle or a second path together.
open One

// expect: effect "cycle"
open Back

// expect: effect "second way"
open Two
