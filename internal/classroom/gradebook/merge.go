package gradebook

import (
	"context"

	"github.com/ckalab/ckalab/internal/store"
)

// Merge merges two learners in the store, and forgets whose each attempt was.
func (k *Keeper) Merge(ctx context.Context, from, into string) (store.Merged, error) {
	defer k.forget()
	return k.Store.Merge(ctx, from, into)
}
