package dev.tufa.planner.function;

import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.DeclaredType;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Keeps the decimals in the text of an array, a map or a row from being rounded to the type that the text meets. */
final class NestedPlaces {
    private static final Pattern NUMBER =
            Pattern.compile("(\\d{1,200}(?:\\.\\d{0,200})?|\\.\\d{1,200})([eE][-+]?\\d{1,2})?");

    private NestedPlaces() {}

    /** Returns the type with room in each decimal for the places of every number in an untyped operand. */
    static Type widen(Type type, RexNode untyped) {
        return type.contains(Kind.DECIMAL) ? widen(type, Math.min(Type.MAX_PRECISION, placesIn(untyped))) : type;
    }

    private static Type widen(Type type, int places) {
        if (type.kind() == Kind.DECIMAL) {
            return places > type.scale()
                    ? Type.decimal(Type.MAX_PRECISION, places).withNullable(type.nullable())
                    : type;
        }
        List<Field> children = type.children().stream()
                .map(child -> new Field(child.name(), widen(child.type(), places)))
                .toList();
        return new Type(type.kind(), type.precision(), type.scale(), type.nullable(), children);
    }

    private static int placesIn(RexNode untyped) {
        if (!(untyped instanceof RexLiteral literal)) {
            return BoundText.places(
                    untyped, DeclaredType.named("decimal", List.of()).type().scale());
        }
        String text = Literals.value(literal) instanceof String given ? given : "";
        return numbersIn(text).stream().mapToInt(BigDecimal::scale).max().orElse(0);
    }

    /** Returns the numbers in a text, without their signs. An absurdly long one comes in pieces. */
    static List<BigDecimal> numbersIn(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number -> new BigDecimal(number.group()))
                .toList();
    }
}
