package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/mathvet/mathvet/internal/note"
)

// maxMessage leaves room for the largest file that is read, with the escapes of JSON.
const maxMessage = 2 * note.MaxFile

// A wire frames messages. Unlike the library's connection, it goes on after a frame that is malformed.
type wire struct {
	in  *bufio.Reader
	mu  sync.Mutex
	out io.Writer
}

// A message is a request, a notification or a response. Only the last has no method, and only a notification no ID.
type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *fault          `json:"error,omitempty"`
}

// A fault is an error with a code of the protocol.
type fault struct {
	Code    int32  `json:"code"`
	Message string `json:"message"`
}

func (f *fault) Error() string { return f.Message }

func faultOf[Code ~int32](code Code, format string, args ...any) *fault {
	return &fault{int32(code), fmt.Sprintf(format, args...)}
}

// contentLength may follow other text, which is what is left of a frame whose length was wrong.
var contentLength = regexp.MustCompile(`(?i)Content-Length:[ \t]*(\d{1,18})[ \t]*\r?\n$`)

// read returns the next message. After an error that is a fault, there may be more.
func (w *wire) read() (m message, err error) {
	length, err := w.header()
	if err != nil {
		return m, err
	}
	if length > maxMessage {
		// The rest is passed over as the next header is sought, so a length that is a lie costs nothing more.
		return m, faultOf(protocol.ErrorCodesInvalidRequest, "the message is larger than the limit of %d MiB", maxMessage>>20)
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(w.in, body); err != nil {
		return m, err
	}
	err = json.Unmarshal(body, &m)
	if _, garbled := errors.AsType[*json.SyntaxError](err); garbled {
		return m, faultOf(protocol.ErrorCodesParseError, "the message is not JSON: %v", err)
	}
	if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		return m, faultOf(protocol.ErrorCodesInvalidRequest, "the message is no request, notification or response")
	}
	return m, nil
}

// header passes over all before a Content-Length and the blank line after it, and returns that length.
func (w *wire) header() (length int64, err error) {
	const longest = 64 // the part of an overlong line that could be the start of a header
	var rest []byte
	for length = -1; ; {
		part, err := w.in.ReadSlice('\n')
		line := append(rest, part...)
		if rest = nil; errors.Is(err, bufio.ErrBufferFull) {
			rest = line[len(line)-longest:]
		} else if err != nil {
			return 0, err
		} else if m := contentLength.FindSubmatch(line); m != nil {
			length, _ = strconv.ParseInt(string(m[1]), 10, 64) // it has too few digits to overflow
		} else if length >= 0 && len(bytes.TrimSpace(line)) == 0 {
			return length, nil
		}
	}
}

// write sends a message. If nobody listens any more, the end of the input will say so.
func (w *wire) write(m message) {
	m.JSONRPC = "2.0"
	body, _ := json.Marshal(m) // its parts are JSON already
	w.mu.Lock()
	defer w.mu.Unlock()
	_, _ = fmt.Fprintf(w.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (w *wire) notify(method string, params any) {
	if body, err := protocol.Marshal(params); err == nil {
		w.write(message{Method: method, Params: body})
	}
}

func (w *wire) reply(id json.RawMessage, result any, err error) {
	m := message{ID: id}
	if id == nil {
		m.ID = json.RawMessage("null")
	}
	if err == nil {
		m.Result, err = protocol.Marshal(result)
	}
	if f, ok := errors.AsType[*fault](err); ok {
		m.Error = f
	} else if err != nil {
		m.Error = faultOf(protocol.ErrorCodesInternalError, "%v", err)
	}
	w.write(m)
}
