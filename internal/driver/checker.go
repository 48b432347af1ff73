package driver

import (
	"sync"

	"dm4f/internal/cache"
	"dm4f/smt"
)

// A Checker keeps solver processes, the proof cache and results from one check to the next, for a caller
// that checks often. The zero value is ready, and it is safe for concurrent use. Close it when done.
type Checker struct {
	mutex  sync.Mutex
	pools  map[poolKey]*smt.Pool
	caches map[string]*cache.Cache

	memory memory

	identify sync.Once
	program  string
}

// A poolKey holds the solver's identity, so that processes of a solver that has been replaced get no more work.
type poolKey struct {
	config   smt.Config
	identity string
}

// Close stops the solver processes and closes the cache.
func (c *Checker) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, pool := range c.pools {
		pool.Close()
	}
	for _, proofs := range c.caches {
		proofs.Close()
	}
	c.pools, c.caches = nil, nil
}

func (c *Checker) pool(config smt.Config) (pool *smt.Pool, identity string, err error) {
	pool = smt.NewPool(config)
	if identity, err = pool.Identity(); err != nil {
		return nil, "", err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := poolKey{config, identity}
	if kept := c.pools[key]; kept != nil {
		pool.Close()
		return kept, identity, nil
	}
	if c.pools == nil {
		c.pools = map[poolKey]*smt.Pool{}
	}
	c.pools[key] = pool
	return pool, identity, nil
}

func (c *Checker) cache(dir string) *cache.Cache {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.caches == nil {
		c.caches = map[string]*cache.Cache{}
	}
	if c.caches[dir] == nil {
		c.caches[dir] = cache.Open(dir)
	}
	return c.caches[dir]
}
