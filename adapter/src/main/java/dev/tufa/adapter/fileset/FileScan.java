package dev.tufa.adapter.fileset;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One file's part in a scan of its set. A column that the file lacks is a constant: its label, or else NULL. */
final class FileScan {
    private final FileSet set;
    private final FileSet.Member member;
    private final ScanRequest request;
    private final FileContext context;

    FileScan(FileSet set, FileSet.Member member, ScanRequest request, FileContext context) {
        this.set = set;
        this.member = member;
        this.request = request;
        this.context = context;
    }

    long sizeBytes() {
        return member.entry().stamp().sizeBytes();
    }

    long estimatedRows() {
        return member.estimatedRows();
    }

    /** Returns where the file has a column of the set, or -1. */
    private int placeOf(int column) {
        FileDescription description = member.description();
        if (description == null) {
            return -1;
        }
        String name = set.schema().name(column);
        Schema own = description.schema();
        return column < own.size() && own.name(column).equals(name) ? column : ColumnUnion.indexOf(own, name);
    }

    /** Whether the file has no such column, or one of another type that holds only NULLs. */
    private boolean lacks(FileDescription file, int column) {
        int place = placeOf(column);
        return place < 0
                || (file.untyped().contains(place)
                        && !isSame(file.schema().type(place), set.schema().type(column)));
    }

    /** Returns the one value that a column has in this file, or null if the file must be read to tell. */
    private @Nullable Vector constant(int column) {
        boolean known =
                member.description() != null ? lacks(member.description(), column) : column >= set.fileColumns();
        if (!known) {
            return null;
        }
        try {
            return Labels.parse(member.labels().get(column), set.schema().type(column), context.zone());
        } catch (TufaException e) {
            throw new TufaException(
                    e.state(),
                    "file '%s', partition column \"%s\": %s"
                            .formatted(member.entry().path(), set.schema().name(column), e.getMessage()));
        }
    }

    /** Whether the file's constants pass the filters. */
    boolean mayMatch() {
        for (ColumnFilter filter : request.filters()) {
            Vector constant = constant(filter.column());
            if (constant != null && !filter.accepts(constant.value(0))) {
                return false;
            }
        }
        return true;
    }

    /** As {@link Split#mayContain}, without opening the file. */
    boolean mayContain(ColumnRange range) {
        Vector constant = constant(request.columns().get(range.column()));
        if (constant == null || constant.highs() != null) {
            return true;
        }
        return constant.isNull(0)
                ? range.orNull()
                : range.low() <= constant.words()[0] && constant.words()[0] <= range.high();
    }

    /** Opens the file. */
    List<Split> splits() {
        request.context().checkCancelled();
        Table table = set.open(member, context);
        List<Integer> read = new ArrayList<>();
        List<Expr> outputs = new ArrayList<>();
        for (int column : request.columns()) {
            Vector constant = constant(column);
            Type wanted = set.schema().type(column);
            if (constant != null) {
                outputs.add(new Expr.Literal(constant.value(0), wanted));
                continue;
            }
            Expr own = new Expr.ColumnRef(read.size(), table.schema().type(placeOf(column)));
            outputs.add(isSame(own.type(), wanted) ? own : Expr.Call.of(Function.CAST, wanted, own));
            read.add(placeOf(column));
        }
        List<Split> splits = table.splits(ownRequest(table.schema(), read));
        return outputs.stream().allMatch(Expr.ColumnRef.class::isInstance)
                ? splits
                : splits.stream()
                        .<Split>map(split -> new ReshapedSplit(split, outputs, this::mayContain))
                        .toList();
    }

    private ScanRequest ownRequest(Schema own, List<Integer> read) {
        List<ColumnFilter> filters = new ArrayList<>();
        OptionalLong limit = request.limit();
        for (ColumnFilter filter : request.filters()) {
            int place = placeOf(filter.column());
            if (place >= 0 && isSame(own.type(place), set.schema().type(filter.column()))) {
                filters.add(filter.on(place));
            } else if (place >= 0) {
                limit = OptionalLong.empty();
            }
        }
        return new ScanRequest(read, filters, limit, request.context());
    }

    private static boolean isSame(Type left, Type right) {
        return left.withNullable(true).equals(right.withNullable(true));
    }
}
