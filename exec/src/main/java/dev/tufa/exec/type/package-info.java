/** SQL types, schemas, and the boxed forms of single values. */
@NullMarked
package dev.tufa.exec.type;

import org.jspecify.annotations.NullMarked;
