package agent

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

// A question waits for the server, which the lab has no way to dial.
type question struct {
	wire.Question
	answer chan wire.Answer
}

func (a *agent) ask(ctx context.Context, asked wire.Question) (wire.Answer, error) {
	waiting := question{Question: asked, answer: make(chan wire.Answer, 1)}
	select {
	case a.questions <- waiting:
	case <-ctx.Done():
		return wire.Answer{}, ctx.Err()
	}
	select {
	case answer := <-waiting.answer:
		return answer, nil
	case <-ctx.Done():
		return wire.Answer{}, ctx.Err()
	}
}

// serveNotices sends the server the lab's questions, one at a time, and news of the cluster's death.
func (a *agent) serveNotices(w http.ResponseWriter, r *http.Request) error {
	return withSocket(w, r, func(server *websocket.Conn) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		go func() {
			select {
			case cause := <-a.cluster.Failed():
				_ = wsjson.Write(ctx, server, wire.Notice{Failure: "the cluster died: " + cause.Error()})
			case <-ctx.Done():
			}
		}()
		for {
			select {
			case waiting := <-a.questions:
				var answer wire.Answer
				if wsjson.Write(ctx, server, wire.Notice{Question: &waiting.Question}) != nil || wsjson.Read(ctx, server, &answer) != nil {
					waiting.answer <- wire.Answer{Error: "the lab has ended: start it again"}
					return
				}
				waiting.answer <- answer
			case <-ctx.Done():
				return
			}
		}
	})
}
