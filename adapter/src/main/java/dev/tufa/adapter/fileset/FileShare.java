package dev.tufa.adapter.fileset;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.fileset.FileSet.Member;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of a set's files that one of several processes scans. If all make the same request, the shares have each row
 * once, in the set's order.
 *
 * @param skipped the fraction of the first file that earlier shares take
 * @param taken the fraction of the last file that this and earlier shares take
 */
public record FileShare(FileSet files, double skipped, double taken) implements Serializable {
    /** Opening a file takes about as long as reading this much of it. */
    private static final long BYTES_PER_OPENING = 16 << 10;

    /** Divides a set that has a file into shares of about equal size. */
    public static List<FileShare> divide(FileSet set, int count) {
        List<Member> members = set.members().stream()
                .map(member -> new Member(
                        member.entry(),
                        member.file().absolute(),
                        member.description(),
                        member.failure(),
                        member.labels()))
                .toList();
        long total = members.stream().mapToLong(FileShare::weight).sum();
        List<FileShare> shares = new ArrayList<>();
        int last = 0;
        long beforeLast = 0;
        double taken = 0;
        for (int share = 1; share <= count; share++) {
            int first = last;
            double skipped = taken;
            long end = share == count ? total : total / count * share;
            while (beforeLast + weight(members.get(last)) < end) {
                beforeLast += weight(members.get(last++));
            }
            taken = (double) (end - beforeLast) / weight(members.get(last));
            shares.add(new FileShare(set.with(members.subList(first, last + 1)), skipped, taken));
        }
        return shares;
    }

    private static long weight(Member member) {
        return BYTES_PER_OPENING + member.entry().stamp().sizeBytes();
    }

    /** Returns the share as a table. */
    public Table open(FileContext context) {
        return new Table() {
            @Override
            public Schema schema() {
                return files.schema();
            }

            @Override
            public List<Split> splits(ScanRequest request) {
                return FileShare.this.splits(request, context);
            }
        };
    }

    private List<Split> splits(ScanRequest request, FileContext context) {
        List<Member> members =
                files.members().stream().map(FileShare::asSeenHere).toList();
        int last = members.size() - 1;
        List<Split> splits = new ArrayList<>(part(members.get(0), skipped, last == 0 ? taken : 1, request, context));
        if (last > 0) {
            splits.addAll(files.with(members.subList(1, last)).open(context).splits(request));
            splits.addAll(part(members.get(last), 0, taken, request, context));
        }
        return splits;
    }

    /** Machines that share a file agree on its size and time, but not on its identity. */
    private static Member asSeenHere(Member member) {
        FileStamp listed = member.entry().stamp();
        FileStamp stamp = new FileStamp(
                listed.sizeBytes(),
                listed.modifiedNanos(),
                member.file().stamp().identity());
        return new Member(
                new Listing.Entry(member.entry().path(), stamp),
                member.file(),
                member.description(),
                member.failure(),
                member.labels());
    }

    private List<Split> part(Member member, double from, double to, ScanRequest request, FileContext context) {
        List<Split> all = files.with(List.of(member)).open(context).splits(request);
        // A text file may otherwise grow, but two processes would then cut it in different places.
        if ((from > 0 || to < 1) && !member.file().stamp().equals(member.entry().stamp())) {
            throw member.changed();
        }
        // Rounded up, so that the few splits of a scan with a limit go to the first share.
        return all.subList((int) Math.ceil(from * all.size()), (int) Math.ceil(to * all.size()));
    }
}
