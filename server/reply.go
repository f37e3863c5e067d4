package server

import (
	"net/http"
	"strconv"
	"sync"
	"time"
)

// An answer up to flushBytes goes out whole, with its length and a true status. A longer
// one goes out as it is made, so that memory does not grow with it.
const flushBytes = 256 << 10

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func release(buffer *[]byte) {
	if cap(*buffer) <= 2*flushBytes {
		buffers.Put(buffer)
	}
}

// A reply is a JSON answer in the making.
type reply struct {
	w       http.ResponseWriter
	json    []byte
	started bool
}

// send lets build append to r.json, and writes the result unless build fails.
func (r *reply) send(build func() error) error {
	buffer := buffers.Get().(*[]byte)
	r.json = (*buffer)[:0]
	defer func() {
		*buffer = r.json
		release(buffer)
	}()
	if err := build(); err != nil {
		return err
	}
	if !r.started {
		r.w.Header().Set("Content-Length", strconv.Itoa(len(r.json)))
	}
	return r.flush()
}

// spill writes what has gathered, if that is much.
func (r *reply) spill() error {
	if len(r.json) < flushBytes {
		return nil
	}
	return r.flush()
}

func (r *reply) flush() error {
	if !r.started {
		r.w.Header().Set("Content-Type", jsonType)
		r.started = true
	}
	_ = http.NewResponseController(r.w).SetWriteDeadline(time.Now().Add(writeTimeout)) // not every writer has one
	_, err := r.w.Write(r.json)
	r.json = r.json[:0]
	return err
}
