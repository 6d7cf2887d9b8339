package dev.tufa.exec.expression;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects strings into a dictionary, so that computed text is as quick to group and join on as stored text. */
final class Labels {
    private final Map<String, Integer> codes = new HashMap<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<Integer> offsets = new ArrayList<>(List.of(0));

    /** Returns a step that chooses among codes if all of a CASE's results are text literals, or else null. */
    static @Nullable Step compile(Program program, Terms terms, Term choice) {
        Type type = choice.type();
        if (type.kind() != Kind.VARCHAR) {
            return null;
        }
        Labels labels = new Labels();
        List<Term> operands = new ArrayList<>(choice.operands);
        for (int i = 0; i < operands.size(); i++) {
            if (i % 2 == 0 && i < operands.size() - 1) {
                continue; // a condition
            }
            if (!(operands.get(i).expr instanceof Expr.Literal result)) {
                return null;
            }
            Integer code = result.value() instanceof String label ? labels.code(label) : null;
            operands.set(i, terms.of(new Expr.Literal(code, Type.INTEGER)));
        }
        Dictionary dictionary = labels.toDictionary();
        return new Step.Apply(
                (in, count, out) -> {
                    System.arraycopy(in[0].words(), 0, out.resetCodes(type, count, dictionary), 0, count);
                    out.addNulls(in[0]);
                },
                program.add(terms.call(Function.CASE, Type.INTEGER, operands)));
    }

    /** Returns the same text as codes of a new dictionary. */
    static Vector encode(Vector text) {
        Labels labels = new Labels();
        long[] codes = new long[text.count()];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = text.at(i) instanceof String label ? labels.code(label) : 0;
        }
        Vector coded = new Vector();
        System.arraycopy(codes, 0, coded.resetCodes(text.type(), codes.length, labels.toDictionary()), 0, codes.length);
        coded.addNulls(text);
        return coded;
    }

    private int code(String label) {
        return codes.computeIfAbsent(label, unused -> {
            bytes.writeBytes(label.getBytes(StandardCharsets.UTF_8));
            offsets.add(bytes.size());
            return offsets.size() - 2;
        });
    }

    private Dictionary toDictionary() {
        if (codes.isEmpty()) {
            code(""); // NULL rows need a valid code
        }
        return new Dictionary(bytes.toByteArray(), Ints.toArray(offsets));
    }
}
