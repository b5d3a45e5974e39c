package lab

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

// A Move is a file or directory of the learner's that a new lab renamed. Its paths are relative to the home.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// SetAside lists the moves since the last ForgetSetAside, oldest first.
func (c *Client) SetAside(ctx context.Context) ([]Move, error) {
	moves := []Move{}
	list, err := c.ReadFile(ctx, wire.SetAsideFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(string(list.Content)) {
		if from, to, whole := strings.Cut(strings.TrimSuffix(line, "\n"), "\t"); whole {
			moves = append(moves, Move{From: from, To: to})
		}
	}
	return moves, nil
}

// ForgetSetAside empties that list. The files stay where they are.
func (c *Client) ForgetSetAside(ctx context.Context) error {
	_, err := c.WriteFile(ctx, wire.File{Path: wire.SetAsideFile, Version: wire.AnyVersion})
	return err
}
