package modelfile

import "encoding"

// Binary saves or loads a value that has an encoding of its own.
func (c *Codec) Binary(name string, v interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
},
) {
	var data []byte
	var err error
	if !c.Loading() {
		data, err = v.MarshalBinary()
	}
	if Slice(c, name, &data); c.Loading() && c.Err() == nil {
		err = v.UnmarshalBinary(data)
	}
	c.Check(err == nil, "section %q: %v", name, err)
}
