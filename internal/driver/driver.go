// Package driver checks files: it loads their modules, proves their declarations side by side, and makes the report.
package driver

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"dm4f/core"
	"dm4f/internal/cache"
	"dm4f/internal/diag"
	"dm4f/internal/load"
	"dm4f/internal/prove"
	"dm4f/internal/report"
	"dm4f/smt"
	"dm4f/wp"
)

// DefaultTimeout is how long the solver may take over one query.
const DefaultTimeout = 10 * time.Second

// Options say what to check, and how. The zero value of each is its default.
type Options struct {
	// Paths are files, or folders to search for `.dm` files.
	Paths []string
	// Include lists further folders in which to look for modules.
	Include []string
	// Overlay gives the text of files by absolute path, in place of what is on disk.
	Overlay map[string]string
	// Only, if set, names the one definition to report on: `name` or `Module.name`.
	Only string
	// Solver is "z3", "cvc5" or a path.
	Solver  string
	Timeout time.Duration
	Jobs    int
	// CacheDir is by default under the user's cache folder.
	CacheDir string
	NoCache  bool
	// AllowAdmit takes `admit` and `assume` as axioms, not as errors.
	AllowAdmit bool
	// NoSimplify leaves every obligation to the solver.
	NoSimplify bool
	// Standard names modules of the standard library to verify, which are otherwise trusted.
	Standard []string
	// Progress, if set, is called whenever a declaration is found, begun or finished, by one goroutine at a time.
	// The total grows while files are loaded. current names the declaration that has been running longest, or is "".
	Progress func(done, total int, current string)
	// Settled, if set, is called as each declaration to report on gets its verdict, by one goroutine at a time.
	Settled func(Outcome)
	// EditedAt gives the offset of the latest edit of files, by absolute path. If it has any, importers
	// are proved before their imports, and each file from its edit onwards.
	EditedAt map[string]int
}

// A run is one check of some files.
type run struct {
	ctx     context.Context
	options Options
	prover  *prove.Prover
	report  *report.Report
	// owners maps each *core.Def that needs verifying to its *task.
	owners sync.Map
	// tasks are those to report on, and support the others that they rest on.
	tasks, support []*task
	progress       progress
	loading        time.Duration
	// modules lists those that were parsed, imports first. The standard library is left out.
	modules []*module
	files   versions
	memory  *memory

	// setting is zero if no more than queries can be cached.
	setting      cache.Key
	fingerprints map[*load.Module]*fingerprints
	// skimmed holds the modules whose records still hold, by identity.
	skimmed map[string]skimmed
}

// A module has a task for each declaration.
type module struct {
	*load.Module
	// tasks are those among all to report on.
	all, tasks []*task
}

// A task is one declaration. It is proved once, by whoever needs it first.
type task struct {
	module *load.Module
	decl   *core.Decl
	// fingerprint is zero if there is no cache.
	fingerprint cache.Key
	once        sync.Once
	result      prove.Result
	took        time.Duration
	err         error
}

// Check verifies files and all that they import. It fails only if it cannot do its job; a rejected program is in the report.
func Check(ctx context.Context, options Options) (*report.Report, error) {
	var c Checker
	defer c.Close()
	return c.Check(ctx, options)
}

// Check is like the function Check, with the solver processes and results that earlier checks left.
func (c *Checker) Check(ctx context.Context, options Options) (*report.Report, error) {
	r, err := c.start(ctx, options)
	if err != nil {
		return nil, err
	}
	paths := r.options.Paths
	if r.usesRecords() {
		started := time.Now()
		paths = r.skim()
		r.loading = time.Since(started)
	}
	if err = r.check(paths); err == nil && r.isAliased() {
		if r, err = c.start(ctx, options); err == nil {
			err = r.check(r.options.Paths)
		}
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return r.collect()
}

// usesRecords reports whether whole modules can be cached. A record has no outcomes to give to Settled.
func (r *run) usesRecords() bool {
	return r.setting != cache.Key{} && r.options.Only == "" && r.options.Settled == nil
}

// check loads files, and meanwhile proves the declarations of those that are ready.
func (r *run) check(paths []string) error {
	// Workers wait for the solver and for each other, so there are more of them than processors.
	queue, workers := make(chan *task, 1<<12), sync.WaitGroup{}
	for range r.options.Jobs + 1 {
		workers.Go(func() {
			for t := range queue {
				r.progress.began(t)
				r.prove(t)
				r.progress.ended(t)
			}
		})
	}
	defer workers.Wait()
	defer close(queue)
	isEditing := len(r.options.EditedAt) > 0
	if isEditing {
		r.prover.Pool.Warm() // the next edit may need the solver, even if this one does not
	}
	started := time.Now()
	err := r.load(paths, func(t *task) {
		if r.progress.found(); !isEditing {
			queue <- t
		}
	})
	r.loading += time.Since(started)
	if isEditing && err == nil {
		for _, t := range r.byUrgency() {
			queue <- t
		}
	}
	if r.options.Only != "" && err == nil {
		r.proveSupport()
	}
	return err
}

// byUrgency lists the tasks of importers first, and those of each module from the one that was edited last.
func (r *run) byUrgency() (tasks []*task) {
	for _, m := range slices.Backward(r.modules) {
		edit := r.options.EditedAt[m.File.Path]
		first := max(0, slices.IndexFunc(m.tasks, func(t *task) bool { return int(t.decl.Extent.End) >= edit }))
		tasks = append(append(tasks, m.tasks[first:]...), m.tasks[:first]...)
	}
	return tasks
}

// Script is the SMT-LIB script for the obligations of the definition that options.Only names.
// If the files have an error that keeps it from being made, the script is empty and the report says why.
func Script(ctx context.Context, options Options) (string, *report.Report, error) {
	var c Checker
	defer c.Close()
	r, err := c.start(ctx, options)
	if err != nil {
		return "", nil, err
	}
	var last *task
	if err := r.load(r.options.Paths, func(t *task) { last = t }); err != nil {
		return "", nil, err
	}
	if last == nil || last.decl.Broken {
		failed, err := r.collect()
		return "", failed, err
	}
	script, err := r.prover.Script(ctx, last.decl)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return "", nil, err
	}
	return script.Standalone(), nil, nil
}

func (c *Checker) start(ctx context.Context, options Options) (r *run, err error) {
	options.Jobs, options.Timeout = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(options.Timeout, DefaultTimeout)
	if len(options.Standard) == 0 {
		if options.Paths, err = Files(options.Paths, options.Overlay); err != nil {
			return nil, err
		}
	}
	r = &run{
		ctx: ctx, options: options, report: &report.Report{}, files: versions{}, memory: &c.memory,
		progress: progress{tell: options.Progress, settled: options.Settled},
	}
	r.prover = &prove.Prover{Options: wp.Options{Simplify: !options.NoSimplify, Verified: r.isVerified, Stop: ctx.Done()}}
	if r.prover.Pool, r.prover.Identity, err = c.pool(smt.Config{Solver: options.Solver, Timeout: options.Timeout, Jobs: options.Jobs}); err != nil {
		return nil, err
	}
	if !options.NoCache {
		r.prover.Cache = c.cache(options.CacheDir)
	}
	if r.prover.Cache != nil && len(options.Standard) == 0 {
		r.setting, r.fingerprints, r.skimmed = c.setting(options, r.prover.Identity), map[*load.Module]*fingerprints{}, map[string]skimmed{}
	}
	return r, nil
}

// load loads the files, and calls found on each declaration to report on as soon as its module is ready.
func (r *run) load(paths []string, found func(*task)) error {
	loader := &load.Loader{Include: r.options.Include, Overlay: r.options.Overlay, Loaded: func(m *load.Module) {
		if m.Standard && !slices.Contains(r.options.Standard, m.Name) {
			return
		}
		r.report.Files = append(r.report.Files, m.File)
		r.report.Diagnostics = append(r.report.Diagnostics, m.Problems...)
		loaded := &module{Module: m}
		r.modules = append(r.modules, loaded)
		r.files[m.File.Path] = m.File
		loaded.all = r.tasksOf(m)
		for _, t := range loaded.all {
			if t.isNamed(r.options.Only) {
				r.tasks, loaded.tasks = append(r.tasks, t), append(loaded.tasks, t)
				found(t)
			}
		}
	}}
	for _, name := range r.options.Standard {
		if _, err := loader.Standard(name); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if _, err := loader.Load(path); err != nil {
			return unreadable(path, err)
		}
	}
	return nil
}

// tasksOf makes a task for each declaration of a module.
func (r *run) tasksOf(m *load.Module) []*task {
	keys, tasks := r.fingerprint(m), make([]*task, len(m.Decls))
	for i, decl := range m.Decls {
		tasks[i] = &task{module: m, decl: decl, fingerprint: keys[decl.Extent]}
		for _, def := range decl.Defs {
			r.owners.Store(def, tasks[i])
		}
	}
	r.restore(m.File, tasks)
	return tasks
}

// name is what a declaration is called: for a recursive group, after its first definition.
func (t *task) name() string {
	if t.decl.Name == "" && len(t.decl.Defs) > 0 {
		return t.decl.Defs[0].Name
	}
	return t.decl.Name
}

func (t *task) isNamed(only string) bool {
	is := func(name string) bool { return name == only || t.module.Name+"."+name == only }
	return only == "" || is(t.decl.Name) || t.decl.Name == "" && slices.ContainsFunc(t.decl.Defs, func(def *core.Def) bool { return is(def.Name) })
}

func (r *run) prove(t *task) {
	t.once.Do(func() {
		if t.err = r.ctx.Err(); t.decl.Broken || t.err != nil || r.recall(t) {
			return
		}
		started := time.Now()
		defer func() {
			if cause := recover(); cause != nil {
				t.result.Diagnostics = []*diag.Diagnostic{diag.Crash(t.decl.Span, cause)}
			}
			t.took += time.Since(started)
		}()
		// The time spent on other declarations, or waiting for them, is theirs.
		prover := *r.prover
		prover.Options.Verified = func(def *core.Def) bool {
			asked := time.Now()
			defer func() { t.took -= time.Since(asked) }()
			return r.isVerified(def)
		}
		t.result, t.err = prover.Decl(r.ctx, t.decl)
		t.err = cmp.Or(r.ctx.Err(), t.err)
		if !r.options.AllowAdmit {
			for _, at := range t.decl.Admits {
				t.result.Diagnostics = append(t.result.Diagnostics, diag.New(diag.Admit, at, "this takes a claim on trust, so nothing after it is proved").
					Hint("prove the claim; or, while you work on the rest, run with --allow-admit"))
			}
		}
		r.remember(t)
		r.memorize(t)
	})
}

// isVerified reports whether a definition is proved, and proves it if nobody has yet.
func (r *run) isVerified(def *core.Def) bool {
	owner, _ := r.owners.Load(def)
	t, ours := owner.(*task)
	if !ours {
		return true // the standard library is verified by this project's tests
	}
	r.prove(t)
	return !t.decl.Broken && t.err == nil && !slices.ContainsFunc(t.result.Diagnostics, isError)
}

func isError(d *diag.Diagnostic) bool { return !d.Code.IsWarning() }

func (r *run) collect() (*report.Report, error) {
	if r.options.Only != "" && len(r.tasks) == 0 {
		return nil, fmt.Errorf("no definition is named `%s`", r.options.Only)
	}
	for _, t := range slices.Concat(r.tasks, r.support) {
		if t.err != nil {
			return nil, t.err
		}
	}
	fit := sources{}
	for _, m := range r.modules {
		definitions, axioms := len(r.report.Definitions), len(r.report.Axioms)
		for _, t := range m.tasks {
			r.add(t)
		}
		if r.usesRecords() {
			r.keepRecord(m, fit, r.report.Definitions[definitions:], r.report.Axioms[axioms:])
		}
	}
	for _, t := range r.support {
		r.addSupport(t)
	}
	r.addSkimmed()
	r.report.Phases = r.phases()
	r.report.Sort()
	return r.report, nil
}
