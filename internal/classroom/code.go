package classroom

import (
	"context"

	"github.com/ckalab/ckalab/internal/classroom/classcode"
	"github.com/ckalab/ckalab/internal/store"
)

// Code returns the class code, making one if the class has none.
func (e *Enrolment) Code(ctx context.Context) (store.ClassCode, error) {
	return e.ChangeCode(ctx, func(*store.ClassCode) {})
}

// ChangeCode applies a change to the class code, and saves it.
func (e *Enrolment) ChangeCode(ctx context.Context, change func(*store.ClassCode)) (code store.ClassCode, err error) {
	ctx = context.WithoutCancel(ctx)
	err = e.options.Store.Transact(ctx, "the class code", func(tx *store.Store) error {
		was, err := tx.ClassCode(ctx)
		if err != nil {
			return err
		}
		if code = was; code.Code == "" {
			code = store.ClassCode{Code: classcode.New(), Open: true}
		}
		if change(&code); code == was {
			return nil
		}
		return tx.SaveClassCode(ctx, code)
	})
	return code, err
}
