/** JSON held as text. It is checked and searched in its UTF-8 bytes, without recursion and without building a tree. */
@NullMarked
package dev.tufa.exec.json;

import org.jspecify.annotations.NullMarked;
