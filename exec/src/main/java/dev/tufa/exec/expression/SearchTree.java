package dev.tufa.exec.expression;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Ordering;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Arranges a long OR, whose alternatives each hold one value between constants, as a binary search on that value:
 * {@code (v <= 5 AND (...)) OR (v >= 6 AND (...))}. A row then meets few of the alternatives.
 */
final class SearchTree {
    private static final int MOST_IN_LEAF = 8;

    private final Terms terms;
    private final Bindings bindings;

    SearchTree(Terms terms, Bindings bindings) {
        this.terms = terms;
        this.bindings = bindings;
    }

    /** A constant, and its value as a vector of one row. */
    private record Bound(Term constant, Vector value) implements Comparable<Bound> {
        @Override
        public int compareTo(Bound other) {
            return Ordering.compare(constant.type().kind(), value, 0, other.value, 0);
        }
    }

    /** An alternative that can be true only where some value is from {@code low} to {@code high}. */
    private record Span(Term alternative, Bound low, Bound high) {}

    /** Returns alternatives whose OR is true for the same rows as the given one. */
    List<Term> alternativesOf(Term or) {
        if (or.operands.size() <= 2 * MOST_IN_LEAF || or.canFail || or.isVolatile) {
            return or.operands;
        }
        Map<Term, List<Span>> byValue = new LinkedHashMap<>();
        or.operands.forEach(alternative -> addSpans(alternative, byValue));
        Term best = null;
        long mostStarts = 2 * MOST_IN_LEAF;
        for (Map.Entry<Term, List<Span>> entry : byValue.entrySet()) {
            long starts = entry.getValue().stream()
                    .map(span -> span.low.constant)
                    .distinct()
                    .count();
            if (starts > mostStarts) {
                best = entry.getKey();
                mostStarts = starts;
            }
        }
        return best == null ? or.operands : arrange(or, best, byValue.getOrDefault(best, List.of()));
    }

    private List<Term> arrange(Term or, Term value, List<Span> spans) {
        List<Span> sorted =
                spans.stream().sorted(Comparator.comparing(Span::low)).toList();
        Set<Term> alternatives = new LinkedHashSet<>(halves(value, sorted));
        alternatives.addAll(or.operands);
        spans.forEach(span -> alternatives.remove(span.alternative));
        return List.copyOf(alternatives);
    }

    private List<Term> halves(Term value, List<Span> spans) {
        bindings.cancellationCheck().run();
        if (spans.size() <= MOST_IN_LEAF) {
            return spans.stream().map(Span::alternative).toList();
        }
        List<Span> lower = spans.subList(0, spans.size() / 2);
        List<Span> upper = spans.subList(spans.size() / 2, spans.size());
        Bound highest = Collections.max(lower, Comparator.comparing(Span::high)).high;
        return List.of(
                branch(value, Function.LESS_OR_EQUAL, highest, lower),
                branch(value, Function.GREATER_OR_EQUAL, upper.get(0).low, upper));
    }

    private Term branch(Term value, Function comparison, Bound bound, List<Span> spans) {
        Term guard = terms.call(comparison, Type.BOOLEAN, List.of(value, bound.constant));
        Term rest = terms.call(Function.OR, Type.BOOLEAN, halves(value, spans));
        return terms.call(Function.AND, Type.BOOLEAN, List.of(guard, rest));
    }

    /** Adds a span for each value that the alternative bounds on both sides. */
    private void addSpans(Term alternative, Map<Term, List<Span>> byValue) {
        bindings.cancellationCheck().run();
        Map<Term, Bound> lows = new LinkedHashMap<>();
        Map<Term, Bound> highs = new LinkedHashMap<>();
        for (Term test : alternative.calls(Function.AND) ? alternative.operands : List.of(alternative)) {
            if (test.operands.size() == 2 && test.operands.get(1).isConstant()) {
                addBounds(test, lows, highs);
            }
        }
        lows.forEach((value, low) -> {
            Bound high = highs.get(value);
            if (high != null) {
                byValue.computeIfAbsent(value, unused -> new ArrayList<>()).add(new Span(alternative, low, high));
            }
        });
    }

    private void addBounds(Term test, Map<Term, Bound> lows, Map<Term, Bound> highs) {
        Term value = test.operands.get(0);
        Term constant = test.operands.get(1);
        switch (((Expr.Call) test.expr).function()) {
            case EQUAL -> {
                put(lows, value, constant);
                put(highs, value, constant);
            }
            case GREATER, GREATER_OR_EQUAL -> put(lows, value, constant);
            case LESS, LESS_OR_EQUAL -> put(highs, value, constant);
            case LIKE -> {
                if (Constants.evaluate(constant.expr, bindings) instanceof String pattern) {
                    addPrefixBounds(value, pattern, lows, highs);
                }
            }
            default -> {}
        }
    }

    /** Text that starts with {@code abc} lies from {@code abc} to {@code abd}. */
    private void addPrefixBounds(Term value, String pattern, Map<Term, Bound> lows, Map<Term, Bound> highs) {
        String prefix = pattern.split("[%_\\\\]", 2)[0];
        int last = prefix.length() - 1;
        if (last >= 0 && prefix.charAt(last) + 1 < Character.MIN_SURROGATE) {
            put(lows, value, text(prefix));
            put(highs, value, text(prefix.substring(0, last) + (char) (prefix.charAt(last) + 1)));
        }
    }

    private Term text(String value) {
        return terms.of(new Expr.Literal(value, Type.VARCHAR));
    }

    private void put(Map<Term, Bound> bounds, Term value, Term constant) {
        Vector vector = Constants.vector(List.of(constant.expr), constant.type(), bindings);
        if (!vector.isNull(0)) {
            bounds.put(value, new Bound(constant, vector));
        }
    }
}
