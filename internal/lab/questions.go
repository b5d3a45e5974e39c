package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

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
	for {
		var notice wire.Notice
		if err := wsjson.Read(l.life, notices, &notice); err != nil {
			return fmt.Errorf("the lab's agent stopped: %w", err)
		}
		if notice.Question == nil {
			return errors.New(notice.Failure)
		}
		// Answered aside, so that a death during a slow answer is still heard.
		go func() { _ = wsjson.Write(l.life, notices, l.answer(*notice.Question)) }()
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
		return wire.Answer{Error: err.Error()}
	}
	return wire.Answer{Body: body}
}
