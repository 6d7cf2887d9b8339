/** What every backend must do, checked through the public API alone, and a third-party backend to check it on. */
@NullMarked
package dev.tufa.exec.backend.contract;

import org.jspecify.annotations.NullMarked;
