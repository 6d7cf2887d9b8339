package dev.tufa.adapter.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.error.TufaException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Lz4FramesTest {
    /** From the lz4 command, with the content's size and both kinds of checksum. */
    private static final String CHECKED =
            "04224d187c403300000000000000fa0f0000005f7475666120050016507566612121a6fce19a0000" + "0000a0eac2a5";

    @Test
    void aBlockMayCopyFromTheOneBefore() {
        // From Arrow's C++ library.
        String frame = "04224d184040c014010000af6162636465666768696a0a00" + "ff".repeat(256)
                + "de5062636465661b0000000ffaff" + "ff".repeat(17) + "6950666768696a00000000";
        assertThat(decompress(HexFormat.of().parseHex(frame), 70_000)).isEqualTo("abcdefghij".repeat(7000));
    }

    @Test
    void checksumsCatchEveryChangedByte() {
        String text = "tufa ".repeat(9) + "tufa!!";
        byte[] frame = HexFormat.of().parseHex(CHECKED);
        assertThat(decompress(frame, text.length())).isEqualTo(text);
        for (int at = 0; at < frame.length; at++) {
            byte[] damaged = frame.clone();
            damaged[at] ^= 0x04;
            assertThatThrownBy(() -> decompress(damaged, text.length())).isInstanceOf(TufaException.class);
        }
    }

    @Test
    void decodesWhatTheLibraryCompresses() {
        Random random = new Random(1);
        for (int length : new int[] {1, 12, 13, 300, 70_000, (4 << 20) + 100}) {
            for (int letters : new int[] {1, 3, 256}) {
                byte[] plain = new byte[length];
                for (int at = 0; at < length; at++) {
                    plain[at] = (byte) random.nextInt(letters);
                }
                byte[] read = new byte[length];
                Codec.LZ4.decompress(ArrowBuffer.of(Lz4Frames.compress(plain)).toByteArray(), read);
                assertThat(Arrays.mismatch(read, plain)).isEqualTo(-1);
            }
        }
    }

    private static String decompress(byte[] frame, int length) {
        byte[] plain = new byte[length];
        Codec.LZ4.decompress(frame, plain);
        return new String(plain, StandardCharsets.UTF_8);
    }
}
