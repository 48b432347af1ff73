// Package smt builds first-order formulas and decides them. It knows nothing of the language.
//
// Terms are sorted and hash-consed by a [Builder], so equal terms are equal pointers and a
// formula is a graph whose size is the work that went into it. Bound variables are de Bruijn
// indices and free ones are constants, so renaming never matters. The builder simplifies as it
// goes, but only by rules that hold everywhere and cost a bounded amount: integers are kept as
// short linear forms, each with a range (a base plus an interval) that survives conditionals.
//
// A question then meets three deciders, cheapest first.
//
//   - A [Prover] follows the assumptions along a path. It rewrites a goal by what is known,
//     splits on the conditions that remain, and closes each case by bounds or by eliminating
//     variables. It runs on fuel, and can only say "proved" or "not by me".
//   - [Builder.Search] evaluates the formula on small inputs, and repairs them towards a
//     [Model]. It can only say "here is one" or "none found".
//   - A [Pool] sends a [Script] to a solver process. Only a clean "unsat" is a proof.
//
// Every rule here is trusted, so the tests compare each with a real solver on random terms.
package smt
