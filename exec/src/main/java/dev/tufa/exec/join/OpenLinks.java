package dev.tufa.exec.join;

import static dev.tufa.exec.join.JoinTable.END;

import java.util.function.IntPredicate;

/**
 * The links of chains whose members drop out once they have matched. Without that, a semi or anti join that keeps right
 * rows would test every pair of a key. Workers may race, since any link that one writes passes over matched rows alone.
 */
final class OpenLinks {
    private final int[] links;
    private final IntPredicate hasMatched;

    /** Takes over the links. */
    OpenLinks(int[] links, IntPredicate hasMatched) {
        this.links = links;
        this.hasMatched = hasMatched;
    }

    /** Returns the next member that has not matched, or END. */
    int after(int member) {
        int found = links[member];
        if (found != END && hasMatched.test(found)) {
            do {
                found = links[found];
            } while (found != END && hasMatched.test(found));
            links[member] = found;
        }
        return found;
    }
}
