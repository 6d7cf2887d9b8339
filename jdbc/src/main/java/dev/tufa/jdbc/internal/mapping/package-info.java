/**
 * Maps an application's classes to SQL types, moves their objects to and from vectors, and guards calls of its code.
 */
@NullMarked
package dev.tufa.jdbc.internal.mapping;

import org.jspecify.annotations.NullMarked;
