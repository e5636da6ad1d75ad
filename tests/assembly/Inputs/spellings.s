.syntax unified
.thumb
.extern outside
.global start
.thumb_func
start: MOV R0, #1; MOVS r1, 2 @ two on a line
add r0, #4; adds r0, r1; add r8, sp; add r0, r1, #0; add.w r0, r0, r1; sub sp, #(4 * 2)
addw r0, r1, #1; movw r0, #1; and r0, r1, #255; and r0, #~0x80000000; orr r0, #1 << 28
bic r0, #1; bics r0, r1; orrs r0, r1, #1; lsls r0, #2; lsl r0, r1; muls r0, r1, r0; mul r0, r1, r2
mov r0, r1, lsl #3; movs r0, r1, asr r2; mov r0, r1, rrx; negs r0, r1; neg r8, r1; cpy r0, r1
mov r0, #-1; mov r0, #0x1234; cmp r0, #-1; add r0, #-4; mov a1, v1; mov ip, fp; mov r0, pc
ldmia r0!, {r4-r11, lr}; stmfd sp!, {r0-r3}; ldmfd sp!, {r0, r1}; stmia r0!, {r1}; ldm r0, {r1-r2}
stmdb r0!, {r1}; push {r8}; pop {r8}; push {r0-r3, r14}; pop {r4, pc}
ldr r0, [r1, #-4]; ldr r0, [r1], 4; ldrb r0, [r1, #2-4]; ldrd r2, [r0, #8]; strd r2, r3, [sp]
ldr sp, [r0]; ldr r0, =1; ldr r0, =0xffff; ldr r0, =-2; ldr r0, [r1, r2, LSL #2]
ldrt r0, [r1]; strbt r0, [r1, #3]; ldrex r0, [r1]; stlexh r0, r1, [r2]
pkhtb r0, r1, r2; pkhbt r0, r1, r2, lsl 0; sxtb16 r0, r1, ROR #8; ssat r0, #8, r1, asr #2
dsb; dsb 0xF; dmb ish; isb sy; dmb #15; bkpt; bkpt 0xab; svc 3; cpsid i; cpsie if; nop.w
mrs r0, xPSR; mrs r0, PRIMASK_NS; msr BASEPRI_MAX, r0; msr apsr_nzcvq, r0; mrs r0, sp_ns
ittee cs; movhs r0, #1; addcs r0, r1; movlo r0, r1; ldrcc r0, [r1]
it eq; vldmiaeq r0!, {s16-s31}; it ne; vstmdbne r0!, {d8-d15}; it ne; bne 1f
vldm r0, {s0-s3}; vstm r0!, {d0}; vpush {s0}; vpop.64 {d8-d9}; vldr.32 s0, [r0]; vmov s0, s1
VSQRT.F32 s0,s1; vmov.f32 s0, #1.5; vcmp.f32 s0, #0.0; vmrs APSR_nzcv, FPSCR; vadd.f32 s0, s1
1: vldrb.8 q0, [r0], #16; vldrw.32 q0, [r0]; vldrw.s32 q0, [r0, #-4]!; vstrw.u32 q0, [r0]
vldrh.s32 q0, [r0]; vdup.s8 q0, r0; vmlava.s16 r0, q1, q1; vadd.s32 q0, q1, q2; veor.u8 q0, q0, q0
vpte.i32 ne, q0, zr; vaddt.i32 q0, q0, r1; vldrwe.u32 q1, [r0]; vld20.8 {q0, q1}, [r0]
wlstp.8 lr, r1, 2f; 3: vmov.i32 q0, #0; letp lr, 3b
2: cbz r0, 4f; b 1b; beq 2b; b.w 4f; bl outside; b outside; b .
4: clrm {r0-r3, APSR}; tt r0, r1; sg; bxns lr; blx r3
movw r0, #:lower16:outside; movt r0, #:upper16:outside + 4; movw r0, #:lower16:0x12345678
ldr r0, 5f; ldr r8, 5f; adr r1, 5f; vldr s0, 5f; .inst.w 0xf3af8000
.align 2
5: .word outside + 4, 'a', 0b11, 017; .short 1, -1; .byte 1, 2, 3, 4
