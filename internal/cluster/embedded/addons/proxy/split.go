package proxy

import (
	"math/bits"
	"sync/atomic"
)

// goldenRatio is 2^64 divided by that ratio. Its multiples spread evenly, so that even ten requests show the weights.
const goldenRatio = 0x9E3779B97F4A7C15

// A Split shares requests between back ends by weight. With no weight at all, the answer is 500.
type Split struct {
	shares []share
	total  uint64
	turn   atomic.Uint64
}

type share struct {
	backend *Backend
	below   uint64
}

// Add gives a back end a share.
func (s *Split) Add(backend *Backend, weight uint64) {
	s.total += weight
	s.shares = append(s.shares, share{backend, s.total})
}

func (s *Split) next() *Backend {
	point, _ := bits.Mul64(s.turn.Add(1)*goldenRatio, s.total)
	for _, share := range s.shares {
		if point < share.below {
			return share.backend
		}
	}
	return &Backend{Name: "-", Invalid: true}
}
