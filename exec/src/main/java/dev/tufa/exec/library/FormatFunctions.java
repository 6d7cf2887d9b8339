package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.DATE;
import static dev.tufa.exec.type.Type.TIMESTAMP;
import static dev.tufa.exec.type.Type.VARCHAR;
import static dev.tufa.exec.value.Dates.MICROS_PER_DAY;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.format.NumberFormat;
import dev.tufa.exec.format.TimeFormat;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Memo;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Kind;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that print and read times and numbers in a given format. */
public final class FormatFunctions implements FunctionSet {
    private static final int REAL_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;

    @Override
    public void declare(Declarations functions) {
        functions.named("to_char").types(VARCHAR, TIMESTAMP, VARCHAR).appending(call -> templatePrinter());
        functions
                .named("to_char")
                .generic("NUMBER, VARCHAR", FormatFunctions::numberTypes)
                .appending(call -> numberPrinter(call.argumentType(0).kind()));
        functions
                .named("strftime")
                .types(VARCHAR, TIMESTAMP, VARCHAR)
                .appending(call -> printer(TimeFormat::ofPercents, 0, 1));
        functions
                .named("strftime")
                .types(VARCHAR, VARCHAR, TIMESTAMP)
                .appending(call -> printer(TimeFormat::ofPercents, 1, 0));
        functions.named("dayname").types(VARCHAR, TIMESTAMP).neverFails().texts(printing("%A"));
        functions.named("monthname").types(VARCHAR, TIMESTAMP).neverFails().texts(printing("%B"));
        functions
                .named("to_date")
                .types(DATE, VARCHAR, VARCHAR)
                .appending(call -> reader(TimeFormat::ofTemplate, MICROS_PER_DAY));
        functions
                .named("to_timestamp")
                .types(TIMESTAMP, VARCHAR, VARCHAR)
                .appending(call -> reader(TimeFormat::ofTemplate, 1));
        functions
                .named("strptime")
                .types(TIMESTAMP, VARCHAR, VARCHAR)
                .appending(call -> reader(TimeFormat::ofPercents, 1));
        functions.named("try_strptime").types(TIMESTAMP, VARCHAR, VARCHAR).appending(call -> lenientReader());
    }

    private static BiConsumer<Row, TextBuffer> printing(String percents) {
        TimeFormat format = TimeFormat.ofPercents(percents);
        return (row, out) -> format.print(row.word(0), out);
    }

    /** As in PostgreSQL, an empty template gives NULL. */
    private static RowKernel.Body templatePrinter() {
        RowKernel.Body printer = printer(TimeFormat::ofTemplate, 0, 1);
        return (row, out) -> {
            if (row.start(1) == row.end(1)) {
                out.appendNull();
            } else {
                printer.append(row, out);
            }
        };
    }

    private static RowKernel.Body printer(Function<String, TimeFormat> syntax, int timeIndex, int formatIndex) {
        Memo<TimeFormat> formats = new Memo<>(syntax);
        TextBuffer text = new TextBuffer();
        return (row, out) -> {
            formats.of(row, formatIndex).print(row.word(timeIndex), text);
            text.moveTo(out);
        };
    }

    private static RowKernel.Body reader(Function<String, TimeFormat> syntax, long unitMicros) {
        Memo<TimeFormat> formats = new Memo<>(syntax);
        return (row, out) -> out.appendWord(Math.floorDiv(formats.of(row, 1).read(row.text(0)), unitMicros));
    }

    private static RowKernel.Body lenientReader() {
        Memo<TimeFormat> formats = new Memo<>(TimeFormat::ofPercents);
        return (row, out) -> {
            TimeFormat format = formats.of(row, 1);
            try {
                out.appendWord(format.read(row.text(0)));
            } catch (TufaException e) {
                TryCast.rethrowUnlessBadValue(e);
                out.appendNull();
            }
        };
    }

    private static @Nullable Signature numberTypes(List<Expr> arguments) {
        boolean fits = arguments.size() == 2
                && arguments.get(0).type().kind().isNumeric()
                && arguments.get(1).type().kind() == Kind.VARCHAR;
        return fits ? new Signature(List.of(arguments.get(0).type(), VARCHAR), VARCHAR) : null;
    }

    private static RowKernel.Body numberPrinter(Kind kind) {
        Memo<NumberFormat> formats = new Memo<>(NumberFormat::new);
        return (row, out) -> out.appendPhysical(
                kind.isFloating()
                        ? formats.of(row, 1).print(row.real(0), kind == Kind.REAL ? REAL_DIGITS : DOUBLE_DIGITS)
                        : formats.of(row, 1).print(row.decimal(0)));
    }
}
