/**
 * The bytes of a Parquet column chunk, turned into levels and physical values. {@link
 * dev.tufa.adapter.parquet.page.ChunkDecoder} is the way in.
 *
 * <p>Pages are decompressed piece by piece as their values are asked for, so a large page needs little memory. No length
 * in a file is trusted: each is checked against the bytes that are there, or reserved, before it sizes an array.
 */
@NullMarked
package dev.tufa.adapter.parquet.page;

import org.jspecify.annotations.NullMarked;
