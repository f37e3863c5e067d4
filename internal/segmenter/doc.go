// Package segmenter cuts text into sentences, tokens and words, as a treebank does.
//
// A [Scanner] cuts a document into blocks at blank lines. Rules cut each block into
// atoms, the pieces that no token divides. A small network, trained by [Train], then
// decides what follows each atom: more of the same token, a new token or a new sentence.
package segmenter
