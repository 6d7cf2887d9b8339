<#--
  The subclasses of Words and the implementations of Offsets. Each loop is written once; between widths and storages
  only the access to an element differs. A range is checked once. An array checks each listed position by itself; an
  address does not, so Arrow's loops check them as they go.
-->
<#include "../widths.ftli">
<@pp.dropOutputFile/>

<#-- The element at a position that is known to be valid. -->
<#function at position>
    <#switch storage>
        <#on "Heap"><#return "values[${position}]">
        <#on "Arrow"><#return "MemoryUtil.get${w.Name}(values + ${w.bytes}L * (${position}))">
        <#default><#return "0">
    </#switch>
</#function>

<#-- The element at any position. -->
<#function checkedAt position>
    <#return at((storage == "Arrow")?then("Objects.checkIndex(${position}, count)", position))>
</#function>

<#-- Copies the fields that a loop reads to locals, so that no store in the loop makes the JIT load them again. -->
<#macro enter range="">
    <#if storage == "Heap">
        ${w.type}[] values = this.values;
    <#elseif storage == "Arrow">
        long values = this.values;
        int count = this.count;
    </#if>
    <#if range != "">
        Objects.checkFromIndexSize(from, ${range}, count);
    </#if>
</#macro>

<#--
  A filter over a range and over a list. The nested block sets "pass" to 1 or 0 for "element". The position is always
  stored and the count advances by arithmetic, because a branch on the data would be mispredicted.
-->
<#macro filter name parameters before="">
    <#list ["Range", "List"] as shape>

    @Override
    int keep${name}In${shape}(${parameters}, ${(shape == "Range")?then("int from", "int[] positions")}, int rows, int[] kept) {
        <@enter range=(shape == "Range")?then("rows", "")/>
        <#list before?split("\n") as line>
            <#if line != "">
        ${line}
            </#if>
        </#list>
        int keptCount = 0;
        <#if shape == "Range">
        for (int position = from, end = from + rows; position < end; position++) {
            ${w.type} element = ${at("position")};
        <#else>
        for (int i = 0; i < rows; i++) {
            int position = positions[i];
            ${w.type} element = ${checkedAt("position")};
        </#if>
        <#nested>
            kept[keptCount] = position;
            keptCount += pass;
        }
        return keptCount;
    }
    </#list>
</#macro>

<#macro imports>
package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.memory.Workspace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
    <#if storage == "Arrow">
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.MemoryUtil;
    </#if>
</#macro>

<#macro arrowFields>
    private final ArrowBuf buffer;
    /** The address of the first element. */
    private final long values;

    @Override
    public ArrowBuf buffer() {
        return buffer;
    }
</#macro>

<#macro wordsClass name>
<@pp.changeOutputFile name="${name}.java"/>
<@imports/>

/** Words with ${w.bytes}-byte elements. Generated from Stores.java.ftl. */
final class ${name} extends Words<#if storage == "Arrow"> implements ArrowBacked</#if> {
    <#local element = (w.bytes == 8)?then("words[i]", "(${w.type}) (words[i] - base)")>
    <#if storage == "Constant">
    ${name}(long word, int count) {
        super(count, word, word, word);
    }
    <#elseif storage == "Heap">
    private final ${w.type}[] values;

        <#if w.bytes == 8>
    ${name}(Workspace workspace, MeasuredWords source) {
        this(workspace.unclearedLongs(source.count()), source.count(), source.min(), source.max());
        System.arraycopy(source.words(), 0, values, 0, count);
    }

    /** Borrows the array. */
    ${name}(long[] values, int count, long min, long max) {
        super(count, 0, min, max);
        this.values = values;
    }
        <#else>
    ${name}(Workspace workspace, MeasuredWords source) {
        super(source.count(), source.base(), source.min(), source.max());
        values = workspace.growUncleared(new ${w.type}[0], count);
        narrow(source.words(), count, base, values);
    }

    private static void narrow(long[] words, int count, long base, ${w.type}[] values) {
        for (int i = 0; i < count; i++) {
            values[i] = ${element};
        }
    }
        </#if>
    <#else>
        <@arrowFields/>

    ${name}(ArrowStorage storage, MeasuredWords source) {
        super(source.count(), source.base(), source.min(), source.max());
        buffer = storage.allocate(${w.bytes}L * count);
        values = buffer.memoryAddress();
        narrow(source.words(), count, base, values);
    }

    private static void narrow(long[] words, int count, long base, long values) {
        for (int i = 0; i < count; i++) {
            MemoryUtil.put${w.Name}(values + ${w.bytes}L * i, ${element});
        }
    }
    </#if>

    @Override
    int width() {
        return ${w.bytes};
    }

    @Override
    long get(int position) {
        return base + ${checkedAt("position")};
    }

    @Override
    void copyElements(int from, int rows, byte[] out) {
        <@enter range="rows"/>
    <#if storage == "Arrow">
        Objects.checkFromIndexSize(0, ${w.bytes}L * rows, out.length);
        MemoryUtil.copyFromMemory(values + ${w.bytes}L * from, out, 0, ${w.bytes}L * rows);
    <#elseif w.bytes == 1>
        System.arraycopy(values, from, out, 0, rows);
    <#elseif w.bytes != 0>
        ByteBuffer.wrap(out).order(ByteOrder.LITTLE_ENDIAN).as${w.Name}Buffer().put(values, from, rows);
    </#if>
    }

    <#local toInt = (w.bytes == 8)?then("(int) ", "")>
    <#-- Full words have no base. -->
    <#local plusBase = (w.bytes == 8)?then("", "base + ")>
    @Override
    void readRange(int from, int rows, long[] out) {
        <@enter range="rows"/>
    <#if storage == "Heap" && w.bytes == 8>
        System.arraycopy(values, from, out, 0, rows);
    <#else>
        long base = this.base;
        for (int i = 0; i < rows; i++) {
            out[i] = ${plusBase}${at("from + i")};
        }
    </#if>
    }

    @Override
    void readList(int[] positions, int rows, long[] out) {
        <@enter/>
        long base = this.base;
        for (int i = 0; i < rows; i++) {
            <#if storage == "Constant">
            Objects.checkIndex(positions[i], count);
            </#if>
            out[i] = ${plusBase}${checkedAt("positions[i]")};
        }
    }
    <#if w.bytes == 8>
        <#-- The sign test below holds for a span under 2^63. A wider one is tested by its complement. -->
        <@filter name="Between" parameters="long low, long span" before=
            "int inside = span >= 0 ? 1 : 0;\nlong first = span >= 0 ? low : low + span + 1;\nlong length = span >= 0 ? span : -span - 2;">
            long distance = element - first;
            int pass = (int) ((distance | (length - distance)) >>> 63) ^ inside;
        </@filter>
    <#else>
        <#-- One unsigned comparison: an element below the first wraps round to a large distance. -->
        <@filter name="Between" parameters="long low, long span" before="int first = (int) low;\nlong limit = span + 1;">
            int pass = (int) ((((element - first) & 0xFFFF_FFFFL) - limit) >>> 63);
        </@filter>
    </#if>
    <#-- Wrapping the index spares the loop both a range test and the array's bounds check. -->
    <@filter name="Set" parameters="long[] bits, int shift" before=
        "int wrap = bits.length - 1;\nif (wrap < 0) {\n    return 0;\n}">
            int index = ${toInt}element + shift;
            int pass = (int) (bits[(index >>> 6) & wrap] >>> index) & 1;
    </@filter>
    <@filter name="Flagged" parameters="byte[] flags, int shift" before=
        "int wrap = flags.length - 1;\nif (wrap < 0) {\n    return 0;\n}">
            int pass = flags[(${toInt}element + shift) & wrap];
    </@filter>

    @Override
    int keepFewSetInRange(long[] bits, int shift, int from, int rows, int[] kept) {
        <@enter range="rows"/>
        int wrap = bits.length - 1;
        if (wrap < 0) {
            return 0;
        }
        int keptCount = 0;
        for (int position = from, end = from + rows; position < end; position++) {
            int index = ${toInt}${at("position")} + shift;
            if ((bits[(index >>> 6) & wrap] >>> index & 1) != 0) {
                kept[keptCount++] = position;
            }
        }
        return keptCount;
    }

    @Override
    void readClearBits(int[] positions, int rows, boolean[] clear) {
        <@enter/>
        for (int i = 0; i < rows; i++) {
            int position = positions[i];
            clear[i] = ((int) (~(${plusBase}${checkedAt("position >>> 6")}) >>> position) & 1) != 0;
        }
    }

    @Override
    int keepSetBits(int[] positions, int rows) {
        <@enter/>
        int keptCount = 0;
        for (int i = 0; i < rows; i++) {
            int position = positions[i];
            positions[keptCount] = position;
            keptCount += (int) ((${plusBase}${checkedAt("position >>> 6")}) >>> position) & 1;
        }
        return keptCount;
    }

    @Override
    void searchStep(int[] positions, int[] targets, int searches, int half, int shift) {
        <@enter/>
        for (int i = 0; i < searches; i++) {
            int position = positions[i];
            positions[i] = position + (half & ((${toInt}${checkedAt("position + half - 1")} + shift - targets[i]) >> 31));
        }
    }

    @Override
    int keepRuns(int[] positions, int[] targets, int searches, int shift, int end, int[] kept) {
        <@enter/>
        int keptCount = 0;
        for (int i = 0; i < searches; i++) {
            for (int position = positions[i]; position < end; position++) {
                if (${toInt}${checkedAt("position")} + shift != targets[i]) {
                    break;
                }
                kept[keptCount++] = position;
            }
        }
        return keptCount;
    }
}
</#macro>

<#-- The offset at an index; with "checked", at any index. -->
<#function offsetAt index checked=false>
    <#if storage == "Heap">
        <#return "bases[(${index}) >>> blockBits] + deltas[${index}]">
    </#if>
    <#return checked?then(checkedAt(index), at(index))>
</#function>

<#macro offsetsClass name>
<@pp.changeOutputFile name="${name}.java"/>
<@imports/>

/** Offsets as ${(storage == "Heap")?then("a base for each block, plus 2 bytes each", "Arrow has them")}. Generated from Stores.java.ftl. */
final class ${name} implements Offsets<#if storage == "Arrow">, ArrowBacked</#if> {
    private final int count;
    <#if storage == "Heap">
    private final int blockBits;
    private final int[] bases;
    private final char[] deltas;

    ${name}(int[] offsets) {
        count = offsets.length;
        int bits = 8;
        while (!fitsBlocks(offsets, 1 << bits)) {
            bits--;
        }
        blockBits = bits;
        bases = new int[((count - 1) >>> bits) + 1];
        Arrays.setAll(bases, block -> offsets[block << blockBits]);
        deltas = new char[count];
        for (int i = 0; i < offsets.length; i++) {
            deltas[i] = (char) (offsets[i] - bases[i >>> bits]);
        }
    }

    private static boolean fitsBlocks(int[] offsets, int blockSize) {
        for (int first = 0; first < offsets.length; first += blockSize) {
            if (offsets[Math.min(first + blockSize, offsets.length) - 1] - offsets[first] > Character.MAX_VALUE) {
                return false;
            }
        }
        return true;
    }
    <#else>
        <@arrowFields/>

    ${name}(ArrowStorage storage, int[] offsets) {
        count = offsets.length;
        buffer = storage.allocate(4L * count);
        values = buffer.memoryAddress();
        for (int i = 0; i < offsets.length; i++) {
            MemoryUtil.putInt(values + 4L * i, offsets[i]);
        }
    }
    </#if>

    @Override
    public int get(int index) {
        return ${offsetAt("index", true)};
    }

    @Override
    public void readRange(int from, int rows, int shift, int[] starts, int[] ends) {
        if (rows == 0) {
            return;
        }
        Objects.checkFromIndexSize(from, rows, count - 1);
        for (int i = 0; i < rows; i++) {
            ends[i] = ${offsetAt("from + 1 + i")} - shift;
        }
        starts[0] = get(from) - shift;
        System.arraycopy(ends, 0, starts, 1, rows - 1);
    }

    @Override
    public void readList(int[] positions, int rows, int[] starts, int[] ends) {
        for (int i = 0; i < rows; i++) {
            int position = positions[i];
            starts[i] = get(position);
            ends[i] = get(position + 1);
        }
    }

    @Override
    public long memorySize() {
        return ${(storage == "Heap")?then("2L * count + 4L * bases.length", "4L * count")};
    }
}
</#macro>

<#list ["Heap", "Arrow"] as place>
    <#assign storage = place>
    <#list widths as width>
        <#assign w = width>
        <@wordsClass name="${storage}${w.Name}Words"/>
        <#if w.type == "int">
            <@offsetsClass name="${storage}Offsets"/>
        </#if>
    </#list>
</#list>
<#assign storage = "Constant" w = {"type": "int", "bytes": 0}>
<@wordsClass name="ConstantWords"/>
