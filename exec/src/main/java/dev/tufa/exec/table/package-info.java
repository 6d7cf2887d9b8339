/** How rows enter and leave the engine: the scan and write interfaces that tables and files implement. */
@NullMarked
package dev.tufa.exec.table;

import org.jspecify.annotations.NullMarked;
