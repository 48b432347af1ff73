package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// mainFile is the name of a job's program, if it has only one.
const mainFile = "Job.dm"

// A job is some files, a command line for dm4f, and the right answer.
type job struct {
	// files holds texts by name. A peer takes part if there is a file for it.
	files map[string]string
	args  []string
	// rejected is true if the program is wrong. says is a part of the right output.
	rejected bool
	says     string
	// primed is true if one run should go first, untimed, to fill the cache.
	primed bool
	// before, if set, changes the job's folder before each timed run.
	before func(dir string, run int) error
	// timer, if set, takes the place of timing a whole process.
	timer func(c command) (measurement, error)
}

func checking(program string) job {
	return job{files: map[string]string{mainFile: program}, args: []string{"check", "--no-cache", mainFile}, says: "verified"}
}

func refuting(program string) job {
	j := checking(program)
	j.rejected, j.says = true, "refuted"
	return j
}

// with adds a file, and gives the job.
func (j job) with(name, text string) job {
	j.files[name] = text
	return j
}

// lay makes a row's job, and writes its files.
func (b *bench) lay(r row, n int) (j job, dir string, err error) {
	j = r.job(n, rand.New(rand.NewPCG(b.Seed, 0)))
	dir = filepath.Join(b.Keep, fmt.Sprint(strings.ReplaceAll(r.name, "/", "-"), "-", n))
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, cacheFolder)), os.MkdirAll(dir, 0o755)); err != nil {
		return j, dir, err
	}
	for name, text := range j.files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return j, dir, err
		}
	}
	return j, dir, nil
}

// command runs dm4f on a job.
func (b *bench) command(j job, dir string) command {
	return command{dir: dir, args: append([]string{b.Binary}, j.args...), limit: b.Limit, isRight: func(status int, output string) bool {
		return (status == 0 && !j.rejected || status == 1 && j.rejected) && strings.Contains(output, j.says)
	}}
}

func (b *bench) timeOurs(j job, dir string) (measurement, error) {
	c := b.command(j, dir)
	if j.timer != nil {
		return j.timer(c)
	}
	if j.primed {
		if _, err := c.run(); err != nil {
			return measurement{}, err
		}
	}
	return median(func(run int) (measurement, error) {
		if j.before != nil {
			if err := j.before(dir, run); err != nil {
				return measurement{}, err
			}
		}
		return c.run()
	})
}

// A peer is another tool that can do a job.
type peer struct {
	name, file string
	args       []string
	// proves and refutes recognise its two answers.
	proves, refutes func(output string) bool
	// isFloor is true of the bare solver, which is given the goals ready made.
	isFloor bool
}

func peers(limit time.Duration) []peer {
	has := func(part string) func(string) bool {
		return func(output string) bool { return strings.Contains(output, part) }
	}
	allUnsat := func(output string) bool { return output != "" && strings.ReplaceAll(output, "unsat\n", "") == "" }
	return []peer{
		{
			name: "Why3", file: "job.mlw", args: []string{"why3", "prove", "-P", "z3", "-t", fmt.Sprint(int(limit.Seconds()) + 1)},
			proves: has("Valid"), refutes: func(output string) bool { return has("Unknown")(output) || has("Invalid")(output) },
		},
		{
			name: "Dafny", file: "job.dfy", args: []string{"dafny", "/compile:0", fmt.Sprint("/vcsCores:", runtime.NumCPU())},
			proves: func(output string) bool { return has(", 0 errors")(output) && !has("time out")(output) }, refutes: has("might not hold"),
		},
		{name: "Z3 alone", file: "job.smt2", args: []string{"z3"}, proves: allUnsat, isFloor: true},
	}
}

// time gives errAbsent if the peer is not installed, or the job is not written for it.
func (p peer) time(j job, dir string, limit time.Duration) (measurement, error) {
	if _, err := exec.LookPath(p.args[0]); err != nil || j.files[p.file] == "" {
		return measurement{}, errAbsent
	}
	c := command{dir: dir, args: append(slices.Clip(p.args), p.file), limit: limit, isRight: func(status int, output string) bool {
		if j.rejected {
			return p.refutes(output)
		}
		return status == 0 && p.proves(output)
	}}
	return median(func(int) (measurement, error) { return c.run() })
}
