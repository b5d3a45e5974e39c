package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"

	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/plain"
)

// questionBurst is how many questions are answered at once. After them it is one a second, since
// each may cost the server a grading and a row in its store.
const questionBurst = 30

// An Answerer replies to what `ckalab` commands inside the lab ask with Client.Ask.
type Answerer func(ctx context.Context, question wire.Question) ([]byte, error)

// AnswerWith sets who replies to the lab's questions. They come one at a time.
func (l *Lab) AnswerWith(answerer Answerer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.answerer = answerer
}

// serveNotices returns the reason that the lab ended.
func (l *Lab) serveNotices(notices *websocket.Conn) error {
	defer func() { _ = notices.CloseNow() }()
	// The agent asks its next question only when it has an answer: any more would be a flood.
	questions := make(chan wire.Question, 1)
	defer close(questions)
	// Answered in a goroutine, so that the lab's end is noticed during a slow answer.
	go func() {
		pace := rate.NewLimiter(1, questionBurst)
		for question := range questions {
			if pace.Wait(l.life) == nil {
				_ = wsjson.Write(l.life, notices, l.answer(question))
			}
		}
	}()
	for {
		var notice wire.Notice
		if err := wsjson.Read(l.life, notices, &notice); err != nil {
			return lostError{fmt.Errorf("the program that runs your lab stopped: %w", err)}
		}
		if notice.Change {
			if listener := l.onChange.Load(); listener != nil {
				(*listener)()
			}
			continue
		}
		if notice.Question == nil {
			return fmt.Errorf("%.2000s", notice.Failure)
		}
		select {
		case questions <- *notice.Question:
		default:
			return errors.New("the lab's agent asked questions without waiting for their answers")
		}
	}
}

func (l *Lab) answer(question wire.Question) wire.Answer {
	l.mu.Lock()
	answerer := l.answerer
	l.mu.Unlock()
	if answerer == nil {
		return wire.Answer{Error: "the lab is still being set up: try again in a moment"}
	}
	body, err := answerer(l.life, question)
	if err != nil {
		return wire.Answer{Error: plain.Error(err)}
	}
	return wire.Answer{Body: body}
}
