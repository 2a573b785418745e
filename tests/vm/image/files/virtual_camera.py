"""What picamera2 needs to run on libcamera's virtual camera, which has no raw modes, DMA heap or pace."""

import mmap
import os
import time

import libcamera
import numpy as np
import picamera2
from picamera2.allocators.allocator import Allocator

FRAME_SECONDS = 1 / 15


class SharedMemory(Allocator):
    """The virtual camera fills the two planes of NV12."""

    def allocate(self, config, _):
        (stream,) = config
        grey = stream.size.width * stream.size.height
        self.mapped_buffers = {}
        for _ in range(stream.buffer_count):
            handle = os.memfd_create("frame")
            os.ftruncate(handle, grey * 3 // 2)
            planes = [libcamera.FrameBuffer.Plane() for _ in range(2)]
            for plane, offset, length in zip(planes, (0, grey), (grey, grey // 2), strict=True):
                plane.fd, plane.offset, plane.length = handle, offset, length
            self.mapped_buffers[libcamera.FrameBuffer(planes)] = mmap.mmap(handle, 0)
        self.sync = lambda _, buffer, write: Mapped(self.mapped_buffers[buffer])

    def buffers(self, _):
        return list(self.mapped_buffers)


class Mapped:
    def __init__(self, memory):
        self._memory = memory

    def __enter__(self):
        return self._memory

    def __exit__(self, *_):
        pass


class Planar(picamera2.MappedArray):
    """YUV420 was asked for."""

    @property
    def array(self):
        nv12 = super().array
        grey, colour = np.split(nv12.ravel(), [nv12.size * 2 // 3])
        return np.concatenate([grey, colour[::2], colour[1::2]]).reshape(nv12.shape)


def paced(self, display, process=picamera2.Picamera2.process_requests):
    """One frame at a time."""
    with self._requestslock:
        ready, self._requests = self._requests, []
    for request in ready:
        time.sleep(FRAME_SECONDS)
        with self._requestslock:
            later, self._requests = self._requests, [request]
        process(self, display)
        with self._requestslock:
            self._requests[:0] = later


libcamera.FrameMetadata.status = libcamera.FrameMetadata.Status.Success  # the camera never sets it
picamera2.MappedArray = Planar
picamera2.picamera2.DmaAllocator = SharedMemory
picamera2.Picamera2.process_requests = paced
picamera2.Picamera2._get_raw_modes = lambda self: [{"format": "NV12", "size": (1152, 864)}]
